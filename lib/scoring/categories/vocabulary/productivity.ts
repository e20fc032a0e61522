import type { Keywords } from './keywords'

export const PRODUCTIVITY: Keywords = {
  decisive: `
    calendar, todo, todoist, task management, task manager, manage task, project management,
    issue tracking, issue tracker, kanban, jira, confluence, atlassian, asana, trello, clickup,
    monday.com, basecamp, wrike, smartsheet, notion, obsidian, evernote, onenote, logseq,
    roam research, note taking, apple notes, airtable, google drive, google docs, google sheets,
    google slides, google forms, google workspace, microsoft 365, office 365, m365, microsoft word,
    word document, onedrive, sharepoint, dropbox, nextcloud, excel, xlsx, docx, pptx, powerpoint,
    spreadsheet, slide deck, pdf tool, merge pdf, convert pdf, html to pdf, markdown to pdf,
    pdf extraction, ocr, file management, file conversion, convert file, file type, file system,
    filesystem, document conversion, convert document, document processing, document management,
    docusign, e-signature, esignature, typeform, surveymonkey, calendly, meeting notes, time tracking,
    timesheet, payroll, human resources, applicant tracking, zapier, n8n, ifttt, workflow automation,
    wordpress, webflow, wix, squarespace, contentful, strapi, drupal, cms, content management, deepl,
    translation, translate text, 翻译, 文档, 문서, airtable base, redmine, youtrack, joplin, ticktick,
    google tasks, google contacts, linear issue, linear app, project planning, task list,
    task tracking, knowledge management, second brain, pdf generation, generate pdf, pdf generator,
    pdf parsing, parse pdf, pdf reader, read pdf, pdf converter, pdf document, document parsing,
    document analysis, document generation, presentation slide, slide generator, create presentation,
    schedule meeting, meeting scheduling, meeting transcript, file operation, file search,
    file sharing, file storage, job board, job application, cover letter, website builder, ghost cms,
    sitecore, outlook calendar, google calendar, apple reminders, manage notes, create notes,
    search notes, personal knowledge, readwise, raindrop, coda, standup, mind map, mindmap,
    project tracking, product management, productboard, ticket management, form builder, create form,
    resume builder, job listing, recruitment, leave management, text summarization, extract text,
    text extraction, workato, pipedream, power automate, automation platform, no code automation
  `,
  suggestive: `
    pdf, document, notes, meeting, reminder, appointment, presentation, slides, survey, forms, folder,
    employee, hr, resume, recruiting, productivity, knowledge base, knowledgebase, sprint, subtask,
    translate, localization, bookmark, whiteboard, miro, time off, manage project, client project,
    summarize text, proofread, job search, file upload, local file, text file
  `,
  faint: `
    task, project, file, workflow, automation, schedule, scheduling, workspace, team, board,
    collaboration, markdown, wiki, vault, linear, organize, form, contract, grammar
  `,
}
