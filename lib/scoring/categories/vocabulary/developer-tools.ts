import type { Keywords } from './keywords'

export const DEVELOPER_TOOLS: Keywords = {
  decisive: `
    github, gitlab, bitbucket, gitea, git, pull request, merge request, source code, codebase,
    code review, code analysis, code search, code quality, code generation, code example, code snippet,
    code issue, code execution, code interpreter, execute code, run code, run python, python code,
    code editor, coding, developer documentation, technical documentation, api documentation,
    framework documentation, library documentation, documentation, developer tool, development plan,
    software development, spec driven, npm, pypi, maven, nuget, package manager, linter, linting,
    eslint, debugger, refactoring, compiler, unit test, test case, test management, test automation,
    api testing, postman, swagger, xcode, intellij, jetbrains, vs code extension, language server,
    unreal engine, unreal, unity editor, godot, game engine, feature flag, launchdarkly,
    stack overflow, stackoverflow, sonarqube, ui component, component library, shadcn, tailwind,
    svelte, angular, vue, nextjs, next js, react native, flutter, laravel, django, storybook, i18n,
    hot module, scaffolding, 代码
  `,
  suggestive: `
    docs, code, repository, repo, sandbox, debugging, debug, openapi, sdk, ide, python, react,
    programming, developer, commit, dependency, frontend, snippet, simulator, unity, lint, web ui
  `,
  faint: `
    development, developing, library, framework, typescript, javascript, java, rust, golang, php,
    dotnet, package, issue, branch, bug, graphql, cli, terminal, component, ui, ios, android,
    configuration, pr, testing
  `,
}
