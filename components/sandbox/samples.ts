import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { SampleRepository } from '@/lib/api/sandbox/schemas'
import { callApi } from '../ui/call-api'

export const REPOSITORIES = '/api/sandbox/repositories'

export interface Samples {
  repositories: SampleRepository[]
}

export function useSamples(): UseQueryResult<Samples> {
  return useQuery({
    queryKey: [REPOSITORIES],
    queryFn: () => callApi<Samples>(REPOSITORIES),
    networkMode: 'always',
    retry: 1,
  })
}
