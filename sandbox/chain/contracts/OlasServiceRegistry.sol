// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// The views of Olas's service registry that Assay reads. `add` stands in for a service's whole way to deployment.
contract OlasServiceRegistry {
    struct Service {
        uint96 securityDeposit;
        address multisig;
        bytes32 configHash;
        uint32 threshold;
        uint32 maxNumAgentInstances;
        uint32 numAgentInstances;
        uint8 state;
        uint32[] agentIds;
    }

    uint8 private constant DEPLOYED = 4;

    uint256 public totalSupply;
    mapping(uint256 => bytes32) private configHashes;

    function add(bytes32[] calldata hashes) external {
        for (uint256 n; n < hashes.length; n++) {
            configHashes[++totalSupply] = hashes[n];
        }
    }

    /// Ids start at 1. Any other gives an empty service, and does not revert.
    function getService(uint256 serviceId) external view returns (Service memory service) {
        if (serviceId == 0 || serviceId > totalSupply) return service;
        uint32[] memory agentIds = new uint32[](1);
        agentIds[0] = 1;
        return Service(1, address(this), configHashes[serviceId], 1, 1, 1, DEPLOYED, agentIds);
    }
}
