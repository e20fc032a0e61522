// Generated clients name their types after these, so none ever changes.
import { subjectActForm } from '@/lib/protocols/reputation/enrolment-forms'
import { evidenceItem } from '@/lib/protocols/reputation/evidence-forms'
import { checkedClaimSchema, claimSchema, openedClaimSchema } from '../accounts/claim-schemas'
import { noticeSchema, partySchema, proofSchema } from '../accounts/party-schemas'
import { answerForm } from '../accounts/sign-in-forms'
import * as signIn from '../accounts/sign-in-schemas'
import * as ap2 from '../ap2/routes'
import { reauditSchema } from '../audits/reaudits'
import * as audits from '../audits/schemas'
import { assessment, assessmentReceipt } from '../bureau/assessments'
import { attestablePayment } from '../bureau/attestations'
import { signedHead } from '../bureau/chain'
import { enrolmentStep } from '../bureau/history'
import { bureauPolicy } from '../bureau/policy'
import { capabilitySummary, rankedAgent } from '../bureau/rankings'
import { ledgerReceipt } from '../bureau/receipt'
import * as cases from '../cases/schemas'
import { checkSchema } from '../check/schemas'
import { comparisonSchema } from '../compare/schemas'
import { serviceDemand } from '../demand-schemas'
import { ecosystem } from '../ecosystem-schemas'
import * as endpoints from '../endpoint-schemas'
import { queuedFindingSchema, rulingSchema } from '../findings/schemas'
import { identity } from '../identity-schemas'
import { changeSchema } from '../lists/change-schemas'
import { listDetailSchema, listSchema } from '../lists/schemas'
import { orderSchema } from '../orders/schemas'
import * as owners from '../owners/schemas'
import { contestSchema, proceedingsSchema } from '../replies/proceedings-schemas'
import { replyHistorySchema, replySchema } from '../replies/schemas'
import { reviewSchema } from '../reviews/schemas'
import { runDetail, runSummary } from '../runs/schemas'
import * as services from '../schemas'
import { agentRankSummary, signal, subScore } from '../scorecard-schemas'
import { searchResult } from '../search/schemas'
import { ecosystemTrendsSchema, serviceTrendsSchema } from '../trends/schemas'
import { payer, wallet } from '../wallet-schemas'
import { deliverySchema, webhookSchema, webhookWithSecretSchema } from '../webhooks/schemas'
import { signedAudit } from './bare/audit'
import { linkedData } from './bare/documents'
import { methodology } from './bare/methodology'
import * as reputation from './bare/reputation'
import { funnelStep, signedManifest, snapshot } from './bare/snapshot'
import { serviceEvidence } from './bare/snapshot-evidence'
import type { Direction, Names } from './json-schema'
import { problem } from './problems'
import { provenance } from './responses'

export const NAMES: Record<Direction, Names> = {
  input: { SubjectAct: subjectActForm, ChallengeAnswer: answerForm, EvidenceItem: evidenceItem },
  output: {
    Problem: problem,
    Provenance: provenance,

    ServiceSummary: services.serviceSummary,
    Service: services.serviceDetail,
    Endpoint: endpoints.endpoint,
    Probe: endpoints.probe,
    X402Observation: endpoints.probe.shape.x402.unwrap(),
    McpObservation: endpoints.probe.shape.mcp.unwrap(),
    A2aObservation: endpoints.probe.shape.a2a.unwrap(),
    Uptime: services.serviceSummary.shape.uptime,
    AgentRankSummary: agentRankSummary,
    PastRating: services.pastRating,
    SubmissionReceipt: endpoints.submissionReceipt,
    SubScore: subScore,
    Signal: signal,
    Demand: serviceDemand,
    Identity: identity,
    Wallet: wallet,
    Payer: payer,
    Ecosystem: ecosystem,
    Methodology: methodology,

    Check: checkSchema,
    ListSummary: listSchema,
    ListDetail: listDetailSchema,
    Change: changeSchema,
    SearchResult: searchResult,
    Comparison: comparisonSchema,
    ServiceTrends: serviceTrendsSchema,
    EcosystemTrends: ecosystemTrendsSchema,

    RunSummary: runSummary,
    Run: runDetail,
    Snapshot: snapshot,
    SignedManifest: signedManifest,
    ServiceEvidence: serviceEvidence,
    FunnelStep: funnelStep,
    LinkedData: linkedData,

    SignedReport: reputation.signedReport,
    SignedOrganizationReport: reputation.signedOrganizationReport,
    SenderRecord: reputation.senderRecord,
    LedgerPosition: reputation.ledgerPosition,
    KeySet: reputation.keySet,
    SignedHead: signedHead,
    EnrolmentStep: enrolmentStep,
    Capability: capabilitySummary,
    RankedAgent: rankedAgent,
    BureauPolicy: bureauPolicy,
    LedgerReceipt: ledgerReceipt,
    AttestablePayment: attestablePayment,
    Assessment: assessment,
    AssessmentReceipt: assessmentReceipt,
    Ap2Receipt: ap2.receipt,
    Ap2IssuerKey: ap2.issuerKey,

    Challenge: signIn.challengeSchema,
    Session: signIn.sessionSchema,
    Account: signIn.accountSchema,
    HeldWallet: signIn.heldWalletSchema,
    WalletClaim: signIn.walletClaimSchema,
    Proof: proofSchema,
    Claim: claimSchema,
    OpenedClaim: openedClaimSchema,
    CheckedClaim: checkedClaimSchema,
    Profile: owners.profileSchema,
    Retirement: owners.retirementSchema,
    TestWallet: owners.testWalletSchema,
    Retest: owners.retestSchema,
    NamedKey: owners.namedKeySchema,

    Party: partySchema,
    Notice: noticeSchema,
    Proceedings: proceedingsSchema,
    Contest: contestSchema,
    CaseSummary: cases.caseSummarySchema,
    Case: cases.caseSchema,
    CaseEvent: cases.event,
    QueuedCase: cases.queuedCaseSchema,
    Correction: cases.correctionSchema,
    Reply: replySchema,
    ReplyHistory: replyHistorySchema,
    Review: reviewSchema,

    AuditSummary: audits.auditSummarySchema,
    Audit: audits.auditSchema,
    SignedAudit: signedAudit,
    ServiceAudits: audits.serviceAuditsSchema,
    AuditSource: audits.source,
    AuditPayment: audits.payment,
    Finding: audits.finding,
    ToolChanges: audits.toolChanges,
    FindingRuling: rulingSchema,
    QueuedFinding: queuedFindingSchema,
    Reaudit: reauditSchema,
    Order: orderSchema,

    Webhook: webhookSchema,
    WebhookWithSecret: webhookWithSecretSchema,
    WebhookDelivery: deliverySchema,
  },
}
