// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {Signatures} from "./shared/Signatures.sol";

/// An ERC-1271 wallet that stands behind whatever its one owner signs.
contract SmartWallet {
    address public owner;

    /// A new wallet has no owner, until the factory names one in the same call.
    function setOwner(address next) external {
        require(owner == address(0) || msg.sender == owner, "Not the owner");
        require(next != address(0), "No owner");
        owner = next;
    }

    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        return Signatures.byKey(owner, hash, signature) ? this.isValidSignature.selector : bytes4(0xffffffff);
    }
}
