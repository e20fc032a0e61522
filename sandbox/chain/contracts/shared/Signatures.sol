// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

library Signatures {
    uint256 private constant HALF_CURVE_ORDER = 0x7fffffffffffffffffffffffffffffff5d576e7357a4501ddfe92f46681b20a0;
    bytes4 private constant IS_VALID_SIGNATURE = 0x1626ba7e;

    /// The EIP-712 domain of the calling contract.
    function domain(string memory name, string memory version) internal view returns (bytes32) {
        address self = address(this);
        bytes32 shape = keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        return keccak256(abi.encode(shape, keccak256(bytes(name)), keccak256(bytes(version)), block.chainid, self));
    }

    function digest(bytes32 domainSeparator, bytes memory message) internal pure returns (bytes32) {
        return keccak256(bytes.concat(hex"1901", domainSeparator, keccak256(message)));
    }

    function byKey(address signer, bytes32 hash, bytes memory signature) internal pure returns (bool) {
        if (signature.length != 65 || signer == address(0)) return false;
        (bytes32 r, bytes32 s) = abi.decode(signature, (bytes32, bytes32));
        return uint256(s) <= HALF_CURVE_ORDER && ecrecover(hash, uint8(signature[64]), r, s) == signer;
    }

    /// ERC-1271.
    function byContract(address signer, bytes32 hash, bytes memory signature) internal view returns (bool) {
        (bool answered, bytes memory answer) =
            signer.staticcall(abi.encodeWithSelector(IS_VALID_SIGNATURE, hash, signature));
        return answered && answer.length >= 32 && bytes32(answer) == bytes32(IS_VALID_SIGNATURE);
    }
}
