import type { Assessment, AssessmentReceipt } from '../lib/protocols/reputation/assessment-forms'
import type { AttestablePayment, AttestationForm } from '../lib/protocols/reputation/attestation-forms'
import { textDigest } from '../lib/protocols/reputation/canonical'
import type { EnrolmentForm } from '../lib/protocols/reputation/enrolment-forms'
import { UNKNOWN_KEY, VerificationError } from '../lib/protocols/reputation/envelope'
import type { EvidenceItem } from '../lib/protocols/reputation/evidence-forms'
import type { Signer } from '../lib/protocols/reputation/keys'
import {
  assessmentText,
  attestationText,
  batchText,
  enrolmentText,
  excerptText,
  requestText,
  withdrawalText,
} from '../lib/protocols/reputation/messages'
import type { Receipt, SignedOrganizationReport, SignedReport } from '../lib/protocols/reputation/reports'
import { type Delivery, deliver } from './batches'
import { originOf } from './origin'
import { extendedPin } from './pins'
import { Transport } from './transport'
import { type Trust, verify } from './verify'

export interface ClientOptions {
  /** The bureau's public origin, which signatures name. */
  bureau: string
  /** Reading needs none. */
  signer?: Signer
  /** The bureau's keys, in base64. With none, those that it first shows are pinned. */
  pinnedKeys?: readonly string[]
  fetch?: typeof fetch
  now?(): Date
  /** How often to try again after a network error, a 429 or a 5xx. The default is 3. */
  retries?: number
}

interface Signed {
  key: string
  signed_at: string
  signature: string
}

export type Declaration = Omit<EnrolmentForm, keyof Signed>
export type Attestation = Omit<AttestationForm, keyof Signed>

export interface OutgoingRequest {
  interaction_id: string
  sender: string
  recipient: string
  /** The request's text, of which only a digest is kept. */
  content: string
}

/** The members of a stop that come from its sender. */
export interface SignedRequest {
  interaction_id: string
  recipient: string
  envelope_digest: string
  sent_at: string
  sender_key: string
  sender_signature: string
}

function reputationPath(subject: string): string {
  return `/api/v1/services/${encodeURIComponent(subject)}/reputation`
}

/** One party's dealings with one bureau. A submission gives its receipt, or null if it added nothing new. */
export class BureauClient {
  readonly bureau: string
  readonly #transport: Transport
  readonly #signer: Signer | undefined
  readonly #now: () => Date
  #pinnedKeys: readonly string[]

  constructor({ bureau, signer, pinnedKeys = [], now, retries = 3, ...options }: ClientOptions) {
    this.bureau = originOf(bureau)
    this.#transport = new Transport(this.bureau, options.fetch ?? fetch, retries)
    this.#signer = signer
    this.#now = now ?? (() => new Date())
    this.#pinnedKeys = [...pinnedKeys]
  }

  /** Keep these, and give them to the next client. */
  get pinnedKeys(): string[] {
    return [...this.#pinnedKeys]
  }

  /** It also amends and rejoins. Each time, state the whole declaration. */
  async enrol(declaration: Declaration): Promise<Receipt | null> {
    const form = await this.#signed(declaration, (act) => enrolmentText(this.bureau, act))
    return this.#transport.submit('enrolments', form)
  }

  async withdraw(subject: string): Promise<Receipt | null> {
    const form = await this.#signed({ subject }, (act) => withdrawalText(this.bureau, act))
    return this.#transport.submit('withdrawals', form)
  }

  /** Any number of items, as a listed reporter. If it throws, give them all again: none counts twice. */
  report(reporter: string, evidence: readonly EvidenceItem[]): Promise<Delivery> {
    return deliver(evidence, async (items) => {
      const unsigned = { reporter, bureau: this.bureau, items }
      const { key, signature, ...batch } = await this.#signed(unsigned, batchText)
      return this.#transport.submit('evidence', { batch, key, signature })
    })
  }

  /** As a listed reporter, files a red-team result or an audit, or retracts one by its receipt's id. */
  async assess(reporter: string, given: Assessment): Promise<AssessmentReceipt | null> {
    const unsigned = { ...given, reporter, bureau: this.bureau }
    const { key, signature, ...assessment } = await this.#signed(unsigned, assessmentText)
    return this.#transport.submit<AssessmentReceipt>('assessments', { assessment, key, signature })
  }

  /** A caller names its domain as `evaluator`. A payer names none, and signs with the wallet that paid. */
  async attest(attestation: Attestation): Promise<Receipt | null> {
    return this.#transport.submit('attestations', await this.#signed(attestation, attestationText))
  }

  /** A wallet's payments to a service, with the id to attest each by. The wallet is the signer's unless given. */
  async getPayments(subject: string, payer?: string): Promise<AttestablePayment[]> {
    const query = new URLSearchParams({ payer: payer ?? this.#requireSigner().key })
    return this.#transport.data(`${reputationPath(subject)}/payments?${query}`)
  }

  /** Signs a request as its sender. A gate that stops it needs this to report the stop. */
  async signRequest({ interaction_id, sender, recipient, content }: OutgoingRequest): Promise<SignedRequest> {
    const signer = this.#requireSigner()
    const sent_at = this.#now().toISOString()
    const sent = { interaction_id, recipient, envelope_digest: textDigest(content), sent_at }
    const signature = await signer.sign(requestText({ ...sent, sender }))
    return { ...sent, sender_key: signer.key, sender_signature: signature }
  }

  /** The subject's own full excerpt, as the text that `assay verify --excerpt` reads. */
  async getExcerpt(subject: string): Promise<string> {
    const form = await this.#signed({ subject }, (act) => excerptText(this.bureau, act))
    return this.#transport.text(`${reputationPath(subject)}/excerpt`, form)
  }

  /** Fetches and verifies. Quality is reported only for a capability. */
  getReport(subject: string, capability?: string): Promise<SignedReport> {
    const query = capability === undefined ? '' : `?${new URLSearchParams({ capability })}`
    return this.#verified(reputationPath(subject) + query, (text, trust) =>
      verify(text, { ...trust, subject, capability }),
    )
  }

  getOrganizationReport(anchor: string): Promise<SignedOrganizationReport> {
    const path = `/api/v1/organizations/${encodeURIComponent(anchor)}/reputation`
    return this.#verified(path, (text, trust) => verify(text, { ...trust, anchor }))
  }

  async #verified<Envelope>(
    path: string,
    check: (text: string, trust: Trust) => Envelope,
  ): Promise<Envelope> {
    const text = await this.#transport.text(path)
    const checked = (): Envelope =>
      check(text, { bureau: this.bureau, pinnedKeys: this.#pinnedKeys, now: this.#now() })
    try {
      return checked()
    } catch (error) {
      if (!(error instanceof VerificationError && error.message === UNKNOWN_KEY)) throw error
    }
    const keySet = await this.#transport.text('/api/bureau-key')
    this.#pinnedKeys = extendedPin(this.#pinnedKeys, this.bureau, keySet)
    return checked()
  }

  async #signed<Form extends object>(
    form: Form,
    textOf: (dated: Form & { signed_at: string }) => string,
  ): Promise<Form & Signed> {
    const signer = this.#requireSigner()
    const dated = { ...form, signed_at: this.#now().toISOString() }
    return { ...dated, key: signer.key, signature: await signer.sign(textOf(dated)) }
  }

  #requireSigner(): Signer {
    if (this.#signer) return this.#signer
    throw new TypeError('This needs a client with a signer.')
  }
}
