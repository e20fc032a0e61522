import type { FacilitatorClient } from '@x402/core/server'
import { NETWORKS } from './networks'

export const CANNOT_SETTLE = 'settlement_unavailable'

/** There is no chain behind the sandbox, so every payment is refused. */
export const refusingFacilitator: FacilitatorClient = {
  getSupported: async () => ({
    kinds: Object.values(NETWORKS).map(({ id }) => ({ x402Version: 2, scheme: 'exact', network: id })),
    extensions: [],
    signers: {},
  }),
  verify: async () => ({ isValid: false, invalidReason: CANNOT_SETTLE }),
  settle: async (_payment, { network }) => ({
    success: false,
    errorReason: CANNOT_SETTLE,
    transaction: '',
    network,
  }),
}
