import type { Keywords } from './keywords'

export const SECURITY: Keywords = {
  decisive: `
    cybersecurity, vulnerability, cve, malware, phishing, ransomware, threat intelligence,
    threat detection, penetration testing, pentest, pentesting, security scan, security scanner,
    security scanning, security audit, security analysis, security assessment, security testing,
    application security, sast, dast, sbom, siem, owasp, mitre, osint, shodan, virustotal, nmap, burp,
    snyk, semgrep, crowdstrike, ghidra, reverse engineering, prompt injection, guardrail, jailbreak,
    data breach, kyc, kyb, aml, sanctions, fraud detection, identity verification, identity management,
    access management, verifiable credential, decentralized identity, okta, auth0, keycloak, entra,
    active directory, password manager, secrets management, secret scanning, 1password, bitwarden, pii,
    anonymize, content moderation, 漏洞, appsec, threat intel, fedramp, nist, iso 27001, security issue,
    security check, security monitoring, security proxy, security policy, security operations,
    incident response, secret detection, ip reputation, url scan, malicious package, scam detection,
    bug bounty, wazuh, trivy, nessus, metasploit, deepfake detection, age verification,
    two factor authentication, memory forensics, cyber threat, cyber, security tool, security risk,
    security score, security vulnerability, security posture, security platform, security report,
    ai security, agent security, code security, web security, network security, cloud security,
    reconnaissance, disassembly, decompiler, data privacy, data protection, data loss prevention,
    user authentication, authentication platform, fraud prevention, sanctions screening
  `,
  suggestive: `
    security, threat, fraud, scam, compliance, exploit, encryption, firewall, forensics, gdpr, soc 2,
    redact, sso, iam, malicious, zero knowledge, captcha, sensitive information, risk score, honeypot,
    access control
  `,
  faint: `
    risk, scan, scanner, scanning, audit, verification, verify, identity, privacy, password,
    certificate, attack, screening, credential
  `,
}
