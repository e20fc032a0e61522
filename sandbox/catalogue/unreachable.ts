interface RegistryServer {
  name: string
  version: string
  title: string
  description: string
  packages?: object[]
  remotes?: object[]
}

/** MCP registry entries that offer nothing to probe: local packages, and a URL that only a customer can fill. */
export const UNREACHABLE_SERVERS: RegistryServer[] = [
  localPackage('tinkerbay', 'folder-reader', 'Folder Reader', 'Reads documents in a local folder'),
  localPackage('quietforge', 'git-history', 'Git History', 'Searches the commits of a local repository'),
  localPackage(
    'saltmarsh-io',
    'table-browser',
    'Table Browser',
    'Queries a database file on your own machine',
  ),
  localPackage('larkspur-labs', 'clipboard', 'Clipboard', 'Reads and writes the desktop clipboard'),
  localPackage('oddfellow-works', 'photo-sorter', 'Photo Sorter', 'Sorts local images by date and place'),
  {
    name: 'test.deskdotterel/helpdesk',
    version: '1.4.0',
    title: 'Deskdotterel',
    description: 'Answers support messages in your own helpdesk workspace',
    remotes: [
      {
        type: 'streamable-http',
        url: 'http://{workspace}.deskdotterel.test/mcp',
        variables: { workspace: { description: 'The name of your workspace', isRequired: true } },
      },
    ],
  },
]

function localPackage(org: string, slug: string, title: string, description: string): RegistryServer {
  const version = '1.0.0'
  const npmPackage = {
    registryType: 'npm',
    // A reserved host, so that nobody is led to install a real package of the same name.
    registryBaseUrl: 'http://packages.test',
    identifier: `@${org}/${slug}`,
    version,
    transport: { type: 'stdio' },
  }
  return { name: `io.github.${org}/${slug}`, version, title, description, packages: [npmPackage] }
}
