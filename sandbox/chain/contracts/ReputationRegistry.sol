// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Deeds} from "./shared/Deeds.sol";

/// ERC-8004 feedback, with the calls, events and reverts of the deployed registry's version 2.0.0.
contract ReputationRegistry {
    struct Entry {
        address client;
        uint64 index;
        int128 value;
        uint8 decimals;
        bool revoked;
        string tag1;
        string tag2;
    }

    address public constant getIdentityRegistry = 0x8004A169FB4a3325136EB29fA0ceB6D2e539a432;
    string public constant getVersion = "2.0.0";

    mapping(uint256 agentId => address[]) private raters;
    mapping(uint256 agentId => mapping(address client => Entry[])) private given;

    event NewFeedback(
        uint256 indexed agentId,
        address indexed clientAddress,
        uint64 feedbackIndex,
        int128 value,
        uint8 valueDecimals,
        string indexed indexedTag1,
        string tag1,
        string tag2,
        string endpoint,
        string feedbackURI,
        bytes32 feedbackHash
    );
    event FeedbackRevoked(uint256 indexed agentId, address indexed clientAddress, uint64 indexed feedbackIndex);

    function giveFeedback(
        uint256 agentId,
        int128 value,
        uint8 valueDecimals,
        string memory tag1,
        string memory tag2,
        string memory endpoint,
        string memory feedbackURI,
        bytes32 feedbackHash
    ) external {
        require(valueDecimals <= 18, "too many decimals");
        require(-1e38 <= value && value <= 1e38, "value too large");
        require(!Deeds(getIdentityRegistry).isAuthorizedOrOwner(msg.sender, agentId), "Self-feedback not allowed");
        uint64 index = getLastIndex(agentId, msg.sender) + 1;
        if (index == 1) raters[agentId].push(msg.sender);
        given[agentId][msg.sender].push(Entry(msg.sender, index, value, valueDecimals, false, tag1, tag2));
        emit NewFeedback(
            agentId, msg.sender, index, value, valueDecimals, tag1, tag1, tag2, endpoint, feedbackURI, feedbackHash
        );
    }

    function revokeFeedback(uint256 agentId, uint64 feedbackIndex) external {
        Entry storage entry = entryAt(agentId, msg.sender, feedbackIndex);
        require(!entry.revoked, "Already revoked");
        entry.revoked = true;
        emit FeedbackRevoked(agentId, msg.sender, feedbackIndex);
    }

    function getClients(uint256 agentId) external view returns (address[] memory) {
        return raters[agentId];
    }

    function getLastIndex(uint256 agentId, address clientAddress) public view returns (uint64) {
        return uint64(given[agentId][clientAddress].length);
    }

    function readFeedback(uint256 agentId, address clientAddress, uint64 feedbackIndex)
        external
        view
        returns (int128 value, uint8 valueDecimals, string memory tag1, string memory tag2, bool isRevoked)
    {
        Entry storage entry = entryAt(agentId, clientAddress, feedbackIndex);
        return (entry.value, entry.decimals, entry.tag1, entry.tag2, entry.revoked);
    }

    function readAllFeedback(
        uint256 agentId,
        address[] memory clientAddresses,
        string memory tag1,
        string memory tag2,
        bool includeRevoked
    )
        external
        view
        returns (
            address[] memory clients,
            uint64[] memory feedbackIndexes,
            int128[] memory values,
            uint8[] memory valueDecimals,
            string[] memory tag1s,
            string[] memory tag2s,
            bool[] memory revokedStatuses
        )
    {
        if (clientAddresses.length == 0) clientAddresses = raters[agentId];
        (Entry[] memory found, uint256 count) = select(agentId, clientAddresses, tag1, tag2, includeRevoked);
        clients = new address[](count);
        feedbackIndexes = new uint64[](count);
        values = new int128[](count);
        valueDecimals = new uint8[](count);
        tag1s = new string[](count);
        tag2s = new string[](count);
        revokedStatuses = new bool[](count);
        for (uint256 n; n < count; n++) {
            Entry memory entry = found[n];
            (clients[n], feedbackIndexes[n], revokedStatuses[n]) = (entry.client, entry.index, entry.revoked);
            (values[n], valueDecimals[n]) = (entry.value, entry.decimals);
            (tag1s[n], tag2s[n]) = (entry.tag1, entry.tag2);
        }
    }

    /// Only the first `count` places of `found` are filled.
    function select(uint256 agentId, address[] memory clients, string memory tag1, string memory tag2, bool revokedToo)
        private
        view
        returns (Entry[] memory found, uint256 count)
    {
        uint256 most;
        for (uint256 c; c < clients.length; c++) most += given[agentId][clients[c]].length;
        found = new Entry[](most);
        for (uint256 c; c < clients.length; c++) {
            Entry[] memory entries = given[agentId][clients[c]];
            for (uint256 n; n < entries.length; n++) {
                Entry memory entry = entries[n];
                if ((revokedToo || !entry.revoked) && fits(entry.tag1, tag1) && fits(entry.tag2, tag2)) {
                    found[count++] = entry;
                }
            }
        }
    }

    function fits(string memory tag, string memory wanted) private pure returns (bool) {
        return bytes(wanted).length == 0 || keccak256(bytes(tag)) == keccak256(bytes(wanted));
    }

    function entryAt(uint256 agentId, address client, uint64 index) private view returns (Entry storage) {
        require(index > 0, "index must be > 0");
        require(index <= getLastIndex(agentId, client), "index out of bounds");
        return given[agentId][client][index - 1];
    }
}
