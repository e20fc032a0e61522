import type { Slice } from '@/lib/core/collections'
import { Prisma, type Queries } from '@/lib/db/client'
import { loadNotices, type Notice } from '@/lib/disputes/notices'
import type { ProofState, PublicProof, Role } from '@/lib/policy/proofs'
import { isShownTo, type Viewer } from './preview'

export const REPLIES_PER_TARGET = 10
const MOST_REPLIES = 1000

export interface ReplyVersion {
  version: number
  at: string
  /** What it answered, as that stood. */
  answers: string
  /** With the proof as it stood. */
  party: { role: Role; proof: PublicProof }
  /** That proof's state now. */
  proofState: ProofState
  /** Null once it is hidden. */
  text: string | null
}

/** A reply as its latest version has it. */
export interface Reply extends ReplyVersion {
  id: number
  subject: string
  target: string
  notice: Notice | null
}

interface ReplyHistory extends Reply {
  /** Newest first. */
  earlier: ReplyVersion[]
}

const VERSIONS = Prisma.sql`
  SELECT replies.id, replies.subject, target, version, at, answers, party, state AS "proofState", text
  FROM replies JOIN reply_versions ON reply_id = replies.id JOIN proofs ON proofs.id = proof_id`
const LATEST = Prisma.sql`${VERSIONS}
  WHERE version = (SELECT max(version) FROM reply_versions WHERE reply_id = replies.id)`
/** Or one account's hidden replies could crowd out everyone else's. */
const IS_ACCOUNTS_LAST = Prisma.sql`NOT EXISTS (
  SELECT FROM replies AS later WHERE later.id > replies.id
    AND (later.subject, later.target, later.account_id) = (replies.subject, replies.target, replies.account_id))`

/** Every reading of a reply passes through here, so that no hidden text gets out. */
async function selectReplies(db: Queries, query: Prisma.Sql): Promise<Reply[]> {
  const rows = await db.$queryRaw<(Omit<Reply, 'at' | 'notice'> & { at: Date })[]>(query)
  const notices = await loadNotices(
    db,
    rows.map(({ id }) => `reply:${id}` as const),
  )
  return rows.map(({ id, subject, target, version, at, answers, party, proofState, text }) => {
    const notice = notices.get(`reply:${id}`) ?? null
    const said = { at: at.toISOString(), answers, party, proofState, text: notice ? null : text }
    return { id, subject, target, version, ...said, notice }
  })
}

/** The first few replies to each target: owners' before wallet holders', and of each those whose proof stands. */
export function repliesTo(db: Queries, subjects: string[], targets?: string[]): Promise<Reply[]> {
  return selectReplies(
    db,
    Prisma.sql`
      SELECT * FROM (
        SELECT *, row_number() OVER (
          PARTITION BY subject, target
          ORDER BY party ->> 'role' = 'wallet_holder', "proofState" <> 'verified', at DESC, id DESC) AS place
        FROM (${LATEST} AND ${IS_ACCOUNTS_LAST} AND replies.subject = ANY (${subjects}::text[])
          AND (${targets === undefined} OR target = ANY (${targets ?? []}::text[]))) AS latest) AS placed
      WHERE place <= ${REPLIES_PER_TARGET} ORDER BY place, id DESC LIMIT ${MOST_REPLIES}`,
  )
}

/** A subject's replies that the viewer may see, newest first, less those that are shown elsewhere. */
export async function listReplies(
  db: Queries,
  { subject, except = [] }: { subject: string; except?: number[] },
  viewer: Viewer,
  { offset, limit }: Slice,
): Promise<{ replies: Reply[]; total: number }> {
  const isListed = Prisma.sql`replies.subject = ${subject} AND replies.id <> ALL (${except}::int[])
    AND ${await isShownTo(db, subject, viewer)}`
  const [replies, [counted]] = await Promise.all([
    selectReplies(
      db,
      Prisma.sql`${LATEST} AND ${isListed} ORDER BY replies.id DESC OFFSET ${offset} LIMIT ${limit}`,
    ),
    db.$queryRaw<{ total: number }[]>`SELECT count(*)::int AS total FROM replies WHERE ${isListed}`,
  ])
  return { replies, total: counted?.total ?? 0 }
}

async function selectHistory(db: Queries, condition: Prisma.Sql): Promise<ReplyHistory | null> {
  const query = Prisma.sql`${VERSIONS} WHERE ${condition} ORDER BY version DESC`
  const [latest, ...earlier] = await selectReplies(db, query)
  return latest ? { ...latest, earlier } : null
}

/** Null too for one that the viewer may not see yet. */
export async function findReply(db: Queries, id: number, viewer: Viewer): Promise<ReplyHistory | null> {
  const reply = await db.reply.findUnique({ where: { id } })
  return (
    reply &&
    selectHistory(db, Prisma.sql`replies.id = ${id} AND ${await isShownTo(db, reply.subject, viewer)}`)
  )
}

/** The account's latest. Any before it were hidden. */
export async function findOwnReply(
  db: Queries,
  key: { subject: string; target: string; accountId: string },
): Promise<Reply | null> {
  const own = await db.reply.findFirst({ where: key, orderBy: { id: 'desc' } })
  return own && selectHistory(db, Prisma.sql`replies.id = ${own.id}`)
}
