/** Next.js calls this once, before the site answers any request. It hands the site's own server what that serves itself. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs') await import('./app/shortcuts')
}
