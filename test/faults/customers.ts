import { decodePaymentRequiredHeader, encodePaymentSignatureHeader } from '@x402/core/http'
import { CATEGORIES } from '@/lib/scoring/categories/taxonomy'
import { clientOf } from '../anvil'
import { signedAttestation } from '../database-attestations'
import type { TestBureau } from '../database-bureau'
import {
  callItem,
  enrolledAgent,
  listedReporter,
  type Party,
  publishKey,
  signedBatch,
} from '../database-parties'
import { Site, type User } from '../database-site'
import { type Internet, SHOPS } from './internet'
import type { Sites } from './sites'

/** Gives the answer if it is a yes, or says that an earlier try got through. */
function accepted(answer, ...repeats: string[]) {
  if (answer.status < 300 || repeats.includes(answer.code)) return answer
  throw new Error(`A customer was refused: ${answer.status} ${answer.code} ${answer.detail}`)
}

/** Owners, callers and buyers who write to the sites, and remember what was acknowledged. */
export class Customers {
  readonly told = { disputes: [], replies: [], attestations: [], paidOrders: [] }
  readonly #owners: User[] = []
  #reporter: Party
  #agent: Party
  #rounds = 0

  constructor(
    private readonly bureau: TestBureau,
    private readonly sites: Sites,
  ) {}

  /** Claims each shop, enrols an agent, and asks for a webhook on every case. */
  async arrive(internet: Internet): Promise<void> {
    const site = new Site(this.bureau)
    for (const host of SHOPS) {
      const owner = await site.owner(host)
      internet.tokens[host] = owner.id
      this.#owners.push(owner)
    }
    this.#reporter = await listedReporter(this.bureau)
    this.#agent = await enrolledAgent(this.bureau)
    const body = { url: 'http://inbox.test/mine', subjects: SHOPS }
    accepted(await site.call('POST /api/v1/webhooks', { as: await site.user(), body }))
  }

  /** One dispute, reply, attestation and payment, all at once. */
  async write(): Promise<void> {
    const round = this.#rounds++
    const [subject, { token }] = [SHOPS[round % SHOPS.length], this.#owners[round % SHOPS.length]]
    const asOwner = (path, body) =>
      this.sites.post(`/api/v1/${path}`, body, { authorization: `Bearer ${token}` })
    await Promise.all([
      this.#dispute(asOwner, subject, `Dispute ${round}.`),
      this.#reply(asOwner, subject, `Reply ${round}.`),
      this.#attest(round),
      this.#buyAudit(round),
    ])
  }

  async #dispute(asOwner, subject: string, statement: string): Promise<void> {
    const dispute = { subject, target: 'category', category: CATEGORIES[0].id, statement }
    accepted(await asOwner('cases', dispute), 'already_open')
    this.told.disputes.push(statement)
    // So that the shop's next turn can open another.
    const { id } = await this.bureau.db.case.findFirstOrThrow({ where: { subject }, orderBy: { id: 'desc' } })
    accepted(await asOwner(`cases/${id}/withdrawal`, {}), 'case_closed')
  }

  async #reply(asOwner, subject: string, text: string): Promise<void> {
    accepted(await asOwner('replies', { subject, target: 'rating', text }))
    this.told.replies.push(text)
  }

  async #attest(round: number): Promise<void> {
    const { bureau, sites } = this
    const [subject, caller, id] = [
      this.#agent.id,
      publishKey(bureau, `caller-${round}.test`),
      `call-${round}`,
    ]
    const batch = await signedBatch(bureau, this.#reporter, [
      callItem(bureau, { subject, id, caller: caller.id }),
    ])
    accepted(await sites.post('/api/v1/bureau/evidence', batch), 'replayed')
    const attestation = await signedAttestation(bureau, caller, {
      subject,
      evaluator: caller.id,
      interaction_id: id,
    })
    const answer = await sites.post('/api/v1/bureau/attestations', attestation)
    // With our network cut we cannot read the caller's key, and say so.
    if (answer.code === 'host_unreachable') return
    accepted(answer, 'replayed')
    this.told.attestations.push(id)
  }

  async #buyAudit(round: number): Promise<void> {
    const skill = `---\nname: tides\ndescription: Reads tide table ${round}.\n---\n\nSay when the tide turns.\n`
    const { data } = accepted(
      await this.sites.post('/api/v1/orders', skill, { 'content-type': 'text/markdown' }),
    )
    const path = `/api/v1/orders/${data.id}/payment`
    const required = decodePaymentRequiredHeader(
      (await this.sites.post(path)).headers.get('payment-required'),
    )
    const signature = encodePaymentSignatureHeader(await clientOf('ann').createPaymentPayload(required))
    const { status } = accepted(await this.sites.post(path, undefined, { 'payment-signature': signature }))
    // A 202 promises only that the chain will be watched, and the treasury's balance holds us to that.
    if (status === 200) this.told.paidOrders.push(data.id)
  }
}
