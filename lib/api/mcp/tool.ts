import type { CallToolResult, Tool } from '@modelcontextprotocol/server'
import type { z } from 'zod'
import { spellInvisible } from '@/lib/analyser/prose/invisible'
import { cleanText } from '@/lib/core/text'
import type { Bureau } from '@/lib/reputation/bureau'
import { failureOf } from '../failure'
import { provenanceOf } from '../labels'
import { limitReads, type READ_ALLOWANCES } from '../read-limits'
import { readArguments } from './arguments'
import { fit, type Spared } from './fit'
import { jsonSchemaOf, outline } from './json-schema'
import { type Page, resultSchema } from './schemas'
import { without } from './without'

const MAX_ERROR_LENGTH = 1000

/** The result's members, the fields of its data, and theirs. */
const OUTLINED_LEVELS = 3

/** Fields that Assay observed or wrote, but that repeat a name or a phrase of someone else's choosing. */
const REPEATING = [
  /(tools|skills)\[\]\.name$|\.(protocolVersion|cardUrl)$/,
  /(options|terms)\[\]\.(scheme|network|asset|payTo)$/,
  /\.answers$|(underReview|cases\[\]|openCases\.latest\[\])\.title$|correction\.summary$/,
  /(proof|claims\[\])\.(holds|source|finding|message)$/,
  /file\.(uri|problem)$|results\[\]\.detail$/,
]

interface Answer<Data> {
  data: Data
  page?: Page
  /** Paths on this site. */
  links: Record<string, string>
}

interface Definition<Input extends z.ZodObject, Output extends z.ZodType> extends Spared {
  /** Programs call it by this, so it never changes. */
  name: string
  title: string
  description: string
  input: Input
  /** The labelled schema of the REST reply's `data`. */
  output: Output
  /** Its fields that a model can do without. */
  omits?: string[]
  /** Its other fields that may repeat someone else's words. */
  repeats?: string[]
  /** What the REST route draws on. */
  allowance: keyof typeof READ_ALLOWANCES
  answer(bureau: Bureau, input: z.output<Input>): Promise<Answer<z.input<Output>>>
}

export interface McpTool {
  listing: Tool
  call(bureau: Bureau, request: Request, given: Record<string, unknown>): Promise<CallToolResult>
}

function errorResult(error: unknown): CallToolResult {
  const { code, message } = failureOf(error)
  return {
    isError: true,
    content: [{ type: 'text', text: spellInvisible(cleanText(`${code}: ${message}`, MAX_ERROR_LENGTH)) }],
  }
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodType>(
  tool: Definition<Input, Output>,
): McpTool {
  const { name, title, description, omits = [], repeats = [] } = tool
  const output = without(tool.output, omits)
  const labels = Object.entries(provenanceOf(output))

  function present({ config }: Bureau, { data, page, links }: Answer<unknown>): Record<string, unknown> {
    const { value, omitted, paths } = fit(output.parse(data), tool)
    const provenance = Object.fromEntries(labels.filter(([path]) => paths.has(path)))
    const isUntrusted = (path: string): boolean =>
      provenance[path] === 'declared' ||
      REPEATING.some((pattern) => pattern.test(path)) ||
      repeats.includes(path)
    return {
      mode: config.mode,
      data: value,
      page: page ?? null,
      omitted: [...omits.map((path) => `${path}: left out`), ...omitted],
      links: Object.fromEntries(Object.entries(links).map(([to, path]) => [to, config.publicUrl + path])),
      untrusted: [...paths].flatMap(([path, hasText]) => (hasText && isUntrusted(path) ? [path] : [])),
      provenance,
    }
  }

  return {
    listing: {
      name,
      title,
      description,
      inputSchema: jsonSchemaOf(tool.input.strict()) as Tool['inputSchema'],
      outputSchema: outline(jsonSchemaOf(resultSchema(output)), OUTLINED_LEVELS) as Tool['outputSchema'],
      // Open, since what it tells comes from strangers' servers.
      annotations: {
        title,
        readOnlyHint: true,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: true,
      },
    },
    async call(bureau, request, given) {
      try {
        await limitReads(bureau.config, request, tool.allowance)
        const result = present(bureau, await tool.answer(bureau, readArguments(tool.input, given)))
        return { structuredContent: result, content: [{ type: 'text', text: JSON.stringify(result) }] }
      } catch (error) {
        return errorResult(error)
      }
    },
  }
}
