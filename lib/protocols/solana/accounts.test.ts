import { expect, it } from 'vitest'
import { usdcAccountOf } from './accounts'

it("derives a mainnet wallet's USDC account", () => {
  expect(usdcAccountOf('9WzDXwBbmkg8ZTbNMqUxvQRAyrZzDsGYdLVL9zYtAWWM')).toBe(
    'FGETo8T8wMcN2wCjav8VK6eh3dLk63evNDPxzLSJra8B',
  )
})
