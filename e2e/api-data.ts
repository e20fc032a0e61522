export async function dataOf(request, path) {
  return (await (await request.get(`/api/v1${path}`)).json()).data
}

/** The path of the wallet that a service last quoted on Base. */
export async function walletOf(request, service) {
  const data = await dataOf(request, `/services/${service}`)
  return `/wallets/base/${data.demand[0].wallets[0].address}`
}
