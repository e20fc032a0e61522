import { MAX_ATTEMPTS, WEBHOOK_LIMITS } from '@/lib/policy/webhooks'
import { newAccountSchema } from '../../accounts/new-account'
import { changeForm, deliveryFilters, webhookForm } from '../../webhooks/forms'
import { deliverySchema, webhookSchema, webhookWithSecretSchema } from '../../webhooks/schemas'
import { ANY_SITE } from '../fields'
import type { Operation } from '../operation'

const own = { needsSession: true, params: { id: "The webhook's id. Another account's is a 404." } }

export const WEBHOOKS_OPERATIONS: Operation[] = [
  {
    id: 'createAccount',
    route: 'POST /api/v1/accounts',
    summary: 'Make an account with a key',
    description: 'For someone with no wallet and nothing to claim. It signs the caller in.',
    answers: { 201: { one: newAccountSchema } },
  },
  {
    id: 'listWebhooks',
    route: 'GET /api/v1/webhooks',
    summary: 'List your webhooks',
    needsSession: true,
    isPaged: true,
    answers: { 200: { many: webhookSchema } },
  },
  {
    id: 'createWebhook',
    route: 'POST /api/v1/webhooks',
    summary: 'Make a webhook',
    description: `Only this answer holds its secret. An account may have ${WEBHOOK_LIMITS.perAccount} webhooks.`,
    needsSession: true,
    body: webhookForm(ANY_SITE),
    answers: { 201: { one: webhookWithSecretSchema } },
  },
  {
    id: 'getWebhook',
    route: 'GET /api/v1/webhooks/{id}',
    summary: 'Read a webhook',
    ...own,
    answers: { 200: { one: webhookSchema } },
  },
  {
    id: 'changeWebhook',
    route: 'PATCH /api/v1/webhooks/{id}',
    summary: 'Change, pause or resume a webhook',
    description:
      'What is left out stays as it is. After a new URL or a resumption, all that is pending is sent.',
    ...own,
    body: changeForm(ANY_SITE),
    answers: { 200: { one: webhookSchema } },
  },
  {
    id: 'deleteWebhook',
    route: 'DELETE /api/v1/webhooks/{id}',
    summary: 'Delete a webhook and its deliveries',
    ...own,
    answers: { 204: null },
  },
  {
    id: 'replaceWebhookSecret',
    route: 'POST /api/v1/webhooks/{id}/secrets',
    summary: "Replace a webhook's secret",
    description: `The one that it replaces signs too for ${WEBHOOK_LIMITS.oldSecretHours} hours.`,
    ...own,
    answers: { 201: { one: webhookWithSecretSchema } },
  },
  {
    id: 'testWebhook',
    route: 'POST /api/v1/webhooks/{id}/tests',
    summary: 'Queue a test event',
    description: 'It is signed and retried like any other.',
    ...own,
    answers: { 202: { one: deliverySchema } },
  },
  {
    id: 'listWebhookDeliveries',
    route: 'GET /api/v1/webhooks/{id}/deliveries',
    summary: "List a webhook's deliveries, newest first",
    ...own,
    query: deliveryFilters,
    isPaged: true,
    answers: { 200: { many: deliverySchema } },
  },
  {
    id: 'retryWebhookDelivery',
    route: 'POST /api/v1/webhooks/{id}/deliveries/{delivery}/attempts',
    summary: 'Send a delivery again',
    description: `A pending one is tried now. One that has failed gets ${MAX_ATTEMPTS} attempts anew, under the same id.`,
    needsSession: true,
    params: { ...own.params, delivery: "The delivery's id." },
    answers: { 202: { one: deliverySchema } },
  },
]
