// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Deeds} from "./shared/Deeds.sol";
import {Signatures} from "./shared/Signatures.sol";

/// ERC-8004 identities, with the calls, events and reverts of the deployed registry's version 2.0.0.
contract IdentityRegistry is Deeds {
    struct MetadataEntry {
        string metadataKey;
        bytes metadataValue;
    }

    string public constant name = "AgentIdentity";
    string public constant symbol = "AGENT";
    string public constant getVersion = "2.0.0";

    string private constant WALLET_KEY = "agentWallet";
    /// There is no totalSupply, so readers take the count from where the deployed registry keeps it.
    bytes32 private constant COUNT_SLOT = 0xa040f782729de4970518741823ec1276cbcd41a0c7493f62d173341566a04e00;

    mapping(uint256 agentId => string) private uris;
    mapping(uint256 agentId => mapping(string metadataKey => bytes)) public getMetadata;

    event Registered(uint256 indexed agentId, string agentURI, address indexed owner);
    event URIUpdated(uint256 indexed agentId, string newURI, address indexed updatedBy);
    event MetadataSet(
        uint256 indexed agentId, string indexed indexedMetadataKey, string metadataKey, bytes metadataValue
    );
    /// ERC-4906.
    event MetadataUpdate(uint256 _tokenId);

    modifier onlyController(uint256 agentId) {
        require(isAuthorizedOrOwner(msg.sender, agentId), "Not authorized");
        _;
    }

    function register() external returns (uint256 agentId) {
        agentId = mintNext();
        announce(agentId);
    }

    function register(string memory agentURI) public returns (uint256 agentId) {
        agentId = mintNext();
        storeUri(agentId, agentURI);
        announce(agentId);
    }

    function register(string memory agentURI, MetadataEntry[] memory metadata) external returns (uint256 agentId) {
        agentId = register(agentURI);
        for (uint256 n; n < metadata.length; n++) {
            setMetadata(agentId, metadata[n].metadataKey, metadata[n].metadataValue);
        }
    }

    function tokenURI(uint256 tokenId) external view returns (string memory) {
        ownerOf(tokenId);
        return uris[tokenId];
    }

    function setAgentURI(uint256 agentId, string calldata newURI) external onlyController(agentId) {
        storeUri(agentId, newURI);
        emit URIUpdated(agentId, newURI, msg.sender);
    }

    function setMetadata(uint256 agentId, string memory metadataKey, bytes memory metadataValue)
        public
        onlyController(agentId)
    {
        require(keccak256(bytes(metadataKey)) != keccak256(bytes(WALLET_KEY)), "reserved key");
        store(agentId, metadataKey, metadataValue);
    }

    function getAgentWallet(uint256 agentId) external view returns (address) {
        return address(bytes20(getMetadata[agentId][WALLET_KEY]));
    }

    function setAgentWallet(uint256 agentId, address newWallet, uint256 deadline, bytes calldata signature)
        external
        onlyController(agentId)
    {
        require(newWallet != address(0), "bad wallet");
        require(deadline >= block.timestamp, "expired");
        require(deadline - block.timestamp <= 5 minutes, "deadline too far");
        bytes32 shape = keccak256("AgentWalletSet(uint256 agentId,address newWallet,address owner,uint256 deadline)");
        bytes32 hash = Signatures.digest(
            Signatures.domain("ERC8004IdentityRegistry", "1"),
            abi.encode(shape, agentId, newWallet, ownerOf(agentId), deadline)
        );
        require(
            Signatures.byKey(newWallet, hash, signature) || Signatures.byContract(newWallet, hash, signature),
            "invalid wallet sig"
        );
        store(agentId, WALLET_KEY, abi.encodePacked(newWallet));
    }

    function unsetAgentWallet(uint256 agentId) external onlyController(agentId) {
        store(agentId, WALLET_KEY, "");
    }

    function beforeTransfer(uint256 agentId) internal override {
        store(agentId, WALLET_KEY, "");
    }

    function mintNext() private returns (uint256 agentId) {
        assembly ("memory-safe") {
            agentId := sload(COUNT_SLOT)
            sstore(COUNT_SLOT, add(agentId, 1))
        }
        handTo(msg.sender, agentId);
    }

    function announce(uint256 agentId) private {
        emit Registered(agentId, uris[agentId], msg.sender);
        store(agentId, WALLET_KEY, abi.encodePacked(msg.sender));
    }

    function storeUri(uint256 agentId, string memory uri) private {
        uris[agentId] = uri;
        emit MetadataUpdate(agentId);
    }

    function store(uint256 agentId, string memory key, bytes memory value) private {
        getMetadata[agentId][key] = value;
        emit MetadataSet(agentId, key, key, value);
    }
}
