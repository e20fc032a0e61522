'use client'

import { type ReactNode, useEffect, useState } from 'react'
import { arrayOf, dig, parseJson } from '@/lib/core/json'
import { orderPath } from '@/lib/core/paths'
import { formatTime } from '@/lib/core/time'
import { Link } from '../ui/link'

const KEY = 'assay orders'
const KEPT = 8

interface Remembered {
  id: string
  name: string
  createdAt: string
}

function isRemembered(value: unknown): value is Remembered {
  return ['id', 'name', 'createdAt'].every((key) => typeof dig(value, key) === 'string')
}

/** A browser may have storage switched off or full. Nothing is then remembered. */
function recall(): Remembered[] {
  try {
    return arrayOf(parseJson(localStorage.getItem(KEY) ?? '')).filter(isRemembered)
  } catch {
    return []
  }
}

/** With no account, this is a buyer's way back to an order whose tab was closed. */
export function remember(order: Remembered): void {
  try {
    localStorage.setItem(KEY, JSON.stringify([order, ...recall()].slice(0, KEPT)))
  } catch {}
}

export function RecentOrders(): ReactNode {
  const [orders, setOrders] = useState<Remembered[]>([])
  useEffect(() => setOrders(recall()), [])
  if (orders.length === 0) return null
  return (
    <div className="text-sm">
      <h2 className="font-medium">Orders placed in this browser</h2>
      <ul className="mt-1.5 space-y-1">
        {orders.map(({ id, name, createdAt }) => (
          <li key={id} className="wrap-anywhere">
            <Link href={orderPath(id)} className="link">
              Audit of {name}
            </Link>{' '}
            <span className="text-xs whitespace-nowrap text-muted">{formatTime(createdAt)}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}
