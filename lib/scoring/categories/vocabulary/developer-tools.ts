import type { Keywords } from './keywords'

export const DEVELOPER_TOOLS: Keywords = {
  decisive: `
    github, gitlab, bitbucket, gitea, git, pull request, merge request, source code, codebase,
    code review, code analysis, code search, code quality, code generation, code example, code snippet,
    code issue, code execution, code interpreter, execute code, run code, run python, python code,
    developer documentation, technical documentation, api documentation, framework documentation,
    library documentation, developer tool, development plan, software development, spec driven, npm,
    maven, package manager, linter, linting, eslint, debugger, refactoring, compiler, unit test,
    test case, test management, test automation, api testing, postman, swagger, xcode, intellij,
    jetbrains, vs code extension, language server, unreal engine, unreal, unity editor, godot,
    game engine, feature flag, launchdarkly, stack overflow, stackoverflow, sonarqube, ui component,
    component library, shadcn, tailwind, svelte, angular, vue, nextjs, next.js, react native, flutter,
    laravel, django, storybook, i18n, hot module, scaffolding, 代码, coding assistant, vibe coding,
    search documentation, documentation search, search docs, docs search, official documentation,
    up to date docs, up to date documentation, product documentation, sdk documentation,
    developer docs, api docs, api reference, library docs, devtools, dev tools, app development,
    application development, web development, mobile development, development workflow, test coverage,
    static analysis, code intelligence, stack trace, appium, browserstack, cypress, neovim, webpack,
    forgejo, gerrit, azure devops, app store connect, leetcode, terminal command, shell command,
    openapi spec, profiler, chrome devtools, code completion, code editing, code sample, code sandbox,
    code migration, code structure, code context, coding task, coding standard, coding tool,
    package management, homebrew, gdb, lldb, end to end testing, load testing, command execution,
    execute command, run command, graphql api, mock api, app builder, build app, react component,
    software project, software engineering, dev docs, documentation site, github issue, stack exchange
  `,
  suggestive: `
    docs, code, repository, repo, sandbox, debugging, debug, openapi, sdk, ide, python, react,
    programming, developer, commit, dependency, frontend, snippet, simulator, unity, lint, web ui,
    coding, documentation, pypi, nuget, code editor
  `,
  faint: `
    development, developing, library, framework, typescript, javascript, java, rust, golang, php,
    dotnet, package, issue, branch, bug, graphql, cli, terminal, component, ui, ios, android,
    configuration, pr, testing
  `,
}
