/** Next.js calls this once, before the site answers any request. */
export async function register(): Promise<void> {}
