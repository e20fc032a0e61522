// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

import {SmartWallet} from "./SmartWallet.sol";

/// A wallet's address follows from its code and first owner, so it can be paid, and sign by ERC-6492, before it exists.
contract SmartWalletFactory {
    function create(bytes memory initCode, address owner) external returns (address wallet) {
        uint256 salt = uint160(owner);
        assembly {
            wallet := create2(0, add(initCode, 32), mload(initCode), salt)
        }
        require(wallet != address(0), "Not created");
        SmartWallet(wallet).setOwner(owner);
    }
}
