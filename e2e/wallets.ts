/** The path of the wallet that a service last quoted on Base. */
export async function walletOf(request, service) {
  const { data } = await (await request.get(`/api/v1/services/${service}`)).json()
  return `/wallets/base/${data.demand[0].wallets[0].address}`
}
