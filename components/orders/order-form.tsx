'use client'

import { type ReactNode, useRef, useState } from 'react'
import type { OrderView } from '@/lib/api/orders/schemas'
import { orderPath } from '@/lib/core/paths'
import { sourceKindOf } from '@/lib/policy/orders'
import { PasteField, TextField } from '../forms/fields'
import { type Fields, Form } from '../forms/form'
import { callApi } from '../ui/call-api'
import { nameOfSource } from './format'
import { orderIn } from './order-in'
import { remember } from './recent-orders'

const ORDERS = '/api/v1/orders'

interface Props {
  source: string
  uploadMib: number
}

async function upload(file: File, uploadMib: number): Promise<OrderView> {
  if (file.size > uploadMib * 2 ** 20) throw new Error(`A file may be ${uploadMib} MiB at most.`)
  const request = { method: 'POST', headers: { 'content-type': 'application/octet-stream' }, body: file }
  const response = await fetch(ORDERS, request).catch(() => null)
  return orderIn(response, 'The file could not be sent. If it is a folder, zip it first. Please try again.')
}

export function OrderForm({ source, uploadMib }: Props): ReactNode {
  const chooser = useRef<HTMLInputElement>(null)
  const [hasFile, setHasFile] = useState(false)

  async function place(pasted: string): Promise<OrderView> {
    const file = chooser.current?.files?.[0]
    if (file) return upload(file, uploadMib)
    if (!pasted.trim()) throw new Error('Give an address, or choose a file.')
    return (await callApi<{ data: OrderView }>(ORDERS, { [sourceKindOf(pasted)]: pasted })).data
  }
  async function send(fields: Fields): Promise<OrderView> {
    const order = await place(fields.source ?? '')
    remember({ id: order.id, name: nameOfSource(order.source), createdAt: order.createdAt })
    return order
  }
  function removeFile(): void {
    if (chooser.current) chooser.current.value = ''
    chooser.current?.focus()
    setHasFile(false)
  }

  return (
    <Form
      action="Pin it and review the order"
      draft={`order ${source}`}
      send={send}
      next={({ id }) => orderPath(id)}
    >
      <PasteField
        label="GitHub URL or MCP server"
        name="source"
        defaultValue={source}
        disabled={hasFile}
        inputMode="url"
        placeholder="github.com/owner/name"
        hint="A public repository, a folder or a branch of one, or the address of an MCP server in the index."
      />
      <TextField
        ref={chooser}
        type="file"
        label="Or a file"
        // With no name it stays out of the draft, which could not restore it.
        name=""
        onChange={({ currentTarget }) => setHasFile(Boolean(currentTarget.files?.length))}
        className="block w-full text-muted file:mr-3 file:h-10 file:cursor-pointer file:rounded-sm file:border file:border-edge file:bg-card file:px-3 file:text-ink"
        hint={`A zip, a tarball, a SKILL.md or a tool list in JSON, of up to ${uploadMib} MiB. Its report quotes it in public, and names no publisher.`}
      />
      {hasFile && (
        <p>
          The file will be audited.{' '}
          <button type="button" onClick={removeFile} className="link">
            Use an address instead
          </button>
        </p>
      )}
    </Form>
  )
}
