// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// Says which ERC-8004 agent mirrors an Olas service. The real one registers the agent too.
contract OlasBridger {
    mapping(uint256 => uint256) public mapServiceIdAgentIds;

    function link(uint256 serviceId, uint256 agentId) external {
        mapServiceIdAgentIds[serviceId] = agentId;
    }
}
