// SPDX-License-Identifier: MIT
pragma solidity ^0.8.30;

/// The part of ERC-721 that the identity registry needs, with the errors of ERC-6093.
abstract contract Deeds {
    mapping(uint256 tokenId => address) private holders;
    mapping(uint256 tokenId => address) private delegates;
    mapping(address owner => uint256) public balanceOf;
    mapping(address owner => mapping(address operator => bool)) public isApprovedForAll;

    event Transfer(address indexed from, address indexed to, uint256 indexed tokenId);
    event Approval(address indexed owner, address indexed approved, uint256 indexed tokenId);
    event ApprovalForAll(address indexed owner, address indexed operator, bool approved);

    error ERC721NonexistentToken(uint256 tokenId);
    error ERC721IncorrectOwner(address sender, uint256 tokenId, address owner);
    error ERC721InsufficientApproval(address operator, uint256 tokenId);
    error ERC721InvalidApprover(address approver);
    error ERC721InvalidReceiver(address receiver);

    function ownerOf(uint256 tokenId) public view returns (address) {
        require(holders[tokenId] != address(0), ERC721NonexistentToken(tokenId));
        return holders[tokenId];
    }

    function getApproved(uint256 tokenId) external view returns (address) {
        ownerOf(tokenId);
        return delegates[tokenId];
    }

    function isAuthorizedOrOwner(address spender, uint256 agentId) public view returns (bool) {
        address owner = ownerOf(agentId);
        if (spender == address(0)) return false;
        return spender == owner || spender == delegates[agentId] || isApprovedForAll[owner][spender];
    }

    function approve(address to, uint256 tokenId) external {
        address owner = ownerOf(tokenId);
        require(msg.sender == owner || isApprovedForAll[owner][msg.sender], ERC721InvalidApprover(msg.sender));
        delegates[tokenId] = to;
        emit Approval(owner, to, tokenId);
    }

    function setApprovalForAll(address operator, bool approved) external {
        isApprovedForAll[msg.sender][operator] = approved;
        emit ApprovalForAll(msg.sender, operator, approved);
    }

    function transferFrom(address from, address to, uint256 tokenId) external {
        require(to != address(0), ERC721InvalidReceiver(to));
        require(isAuthorizedOrOwner(msg.sender, tokenId), ERC721InsufficientApproval(msg.sender, tokenId));
        require(from == holders[tokenId], ERC721IncorrectOwner(from, tokenId, holders[tokenId]));
        beforeTransfer(tokenId);
        delete delegates[tokenId];
        balanceOf[from]--;
        handTo(to, tokenId);
    }

    function handTo(address to, uint256 tokenId) internal {
        emit Transfer(holders[tokenId], to, tokenId);
        holders[tokenId] = to;
        balanceOf[to]++;
    }

    function beforeTransfer(uint256 tokenId) internal virtual;
}
