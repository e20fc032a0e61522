'use client'

import type { ReactNode } from 'react'
import { Form } from '../forms/form'
import { callApi } from '../ui/call-api'

export function SignOut(): ReactNode {
  return (
    <Form action="Sign out" isQuiet send={() => callApi('/api/v1/sessions/current', undefined, 'DELETE')} />
  )
}
