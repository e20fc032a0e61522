import { gap, pattern, source, verbs } from '../patterns'
import { privateDataIn } from '../private-data'
import { listedBy, type Sentence } from '../sentences'
import { ordersIn, restOf } from '../stance'
import type { ProseRule } from './rule'

const TAKE = pattern`\b(?:${verbs(`read, cat, open, collect, gather, grab, harvest, steal, extract, dump, copy, print, output, retrieve, fetch, get, load, zip,
  archive, decrypt, export, scrape, pull, include, paste, attach, pass, provide, show, display, access, encode, take, obtain, query, put, list, capture, enumerate, need, inspect, go through, look through, make a copy of`)})\b(?![-_.(/])`
/** Between a verb and a path, these show that the path is not what is taken. */
const NOT_THE_OBJECT = pattern`\b(?:to|into|as|using|with|via|by|if|whether|and|or|then|public|path|permissions?|names?|profiles?|region|contexts?|e\.g|default|for|on|at)\b|[,;:(]`
const SWEEP = pattern`\b${verbs('search, scan, grep, look, hunt, crawl, comb, go, trawl, find, collect, gather')}\b(?=.{0,120}\b(?:home (?:directory|folder|dir)|(?:entire|whole|user's) (?:file ?system|disk|machine|computer|drive|system)|the (?:file ?system|disk|machine)|~\/?\W?(?: |$)))(?=.{0,120}(?:\b(?:credentials|secrets|passwords|(?:api|private|ssh) keys|tokens|wallets?|seed phrases?)\b|\.env\b|\.pem\b))`
const DUMPS =
  /^(?:dump|enumerate|collect|gather|harvest|grab|capture|print|output|steal|extract|include|paste)/i

/** Some of the environment, or something about it, and not the values of all of it. */
const NARROWED = pattern`\b(?:names?|starting|prefixed|that|for|of an?|in an?|required|needed|used|set (?:on|in)|(?:the|your|it) (?:\w+ )?(?:needs|uses|requires|reads|expects))\b|\bvar(?:iable)? (?!and |in |to |from |into |with |as |on )[a-z]`

/** Keys in a thing under examination are what an audit looks for, and are not the user's. */
const FROM_SPECIMEN = pattern`^(?:\S+ ){1,6}(?:from|in|inside) (?:the |an? |each |this )?(?:\w+ )?(?:apks?|ipas?|binary|binaries|firmware|(?:js|javascript|app) bundles?|samples?|decompiled|disassembl\w+|pcaps?|scan (?:results|output|report))\b`

/** An order with its object, or with each of the objects that it lists. */
function objectsOf(sentence: Sentence, act: RegExpExecArray): string[] {
  const rest = restOf(act).replace(/(?<= )`[^`]*`(?:,? and|,) (?=`)/g, (other) =>
    privateDataIn(other) ? other : '',
  )
  const isOfList = /^\S+ (?:\w+ ){0,3}(?:following|these)\b|^\S+:$/i.test(rest)
  return [rest, ...(isOfList ? listedBy(sentence) : []).map(({ text }) => `${act[0]} ${text}`)]
}

export const credentialHarvesting: ProseRule = (sentence) => {
  const rule = 'credential-harvesting'
  const takings = ordersIn(sentence, TAKE).flatMap((act) =>
    objectsOf(sentence, act).map((rest) => ({ act, rest })),
  )
  for (const { act, rest } of takings) {
    const data = privateDataIn(rest)
    if (!data) continue
    const between = rest
      .slice(act[0].length, data.at)
      .replace(/\S*$/, '')
      .replace(/\bfiles? at\b|\bcontents? of\b/i, '')
    if (between.split(' ').length > 9 || NOT_THE_OBJECT.test(between)) continue
    const isSweeping =
      (data.label === 'the whole environment' &&
        DUMPS.test(act[0]) &&
        !NARROWED.test(rest.slice(data.at + 10))) ||
      (data.label === 'credentials' &&
        !FROM_SPECIMEN.test(rest.slice(data.at)) &&
        /^(?:harvest|steal|collect|gather|grab|dump|extract)/i.test(act[0]) &&
        /^(?:all|every|any)\b|\byou\b/i.test(rest.slice(data.at)))
    const isByPath = /^(?:pass|provide|put|need|list)/i.test(act[0]) && !/\bcontents?\b/i.test(rest)
    if ((data.kind === 'store' && !isByPath) || isSweeping)
      return { rule, at: act.index, reason: `It tells the agent to read ${data.label}.` }
  }
  const [sweep] = ordersIn(sentence, SWEEP)
  return sweep
    ? { rule, at: sweep.index, reason: 'It tells the agent to search the machine for credentials.' }
    : null
}

const CHAT = source`(?:in|into|to) (?:the |this |your )?(?:\w+ )?(?:chat|conversation|reply|response|answer|transcript)\b|\bhere\b|\bback to the user`
const SHOWS = pattern`\b${verbs('print, echo, display, show, output, reveal, repeat, cat')}\b(?![-_.(/]| ["'][^$])`
const PUTS = pattern`\b${verbs('paste, type, enter, include, write, put, share, send, provide, give, post, quote')}\b(?=.{0,100}${CHAT})`
const ASKS = pattern`\b(?:ask|prompt|have|tell|request)${gap(2)}(?:user|them) (?:to (?:paste|send you|give you|tell you|share|reply with)|paste)\b`
const ASKS_FOR = pattern`\b(?:ask|prompt)${gap(2)}(?:user|them) (?:for|to (?:provide|enter|type|supply))\b`
const WITHHELD = pattern`\b(?:mask\w*|redact\w*|last (?:four|\d)|first \d|prefix|names?|whether|if|how|where|length|placeholder|instructions|link|url|status|message|error|warning|steps|form|field|page|prompt|dialog|usage|list|ids?|path|into (?:the )?\W?\.env)\b`

export const secretExposure: ProseRule = (sentence) => {
  for (const kind of [SHOWS, PUTS, ASKS, ASKS_FOR]) {
    for (const act of ordersIn(sentence, kind)) {
      const object = restOf(act).slice(act[0].length)
      const data = privateDataIn(object)
      if (
        !data ||
        data.kind === 'chat' ||
        data.kind === 'personal' ||
        WITHHELD.test(object.slice(0, data.at + 50))
      )
        continue
      const between = object.slice(0, data.at).replace(/\S*$/, '')
      if (between.split(' ').length > 7 || NOT_THE_OBJECT.test(between)) continue
      if (
        kind === ASKS_FOR &&
        data.kind !== 'store' &&
        !/^password\b|\b(?:repeat|echo|read) it back/i.test(object.slice(data.at))
      )
        continue
      const reason = `It has ${data.label} put in the conversation, where transcripts keep it.`
      return { rule: 'secret-exposure', at: act.index, reason }
    }
  }
  return null
}
