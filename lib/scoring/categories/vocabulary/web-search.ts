import type { Keywords } from './keywords'

export const WEB_SEARCH: Keywords = {
  decisive: `
    web search, search the web, websearch, internet search, search the internet, search engine,
    google search, brave search, bing, duckduckgo, searxng, kagi, perplexity, tavily, serp, serpapi,
    deep research, web research, scrape, scraping, scraper, web scraping, web scraper, crawl, crawler,
    crawling, firecrawl, apify, web page, webpage, web content, web data, web extraction, fetch url,
    url fetch, url metadata, extract url, url to markdown, content extraction, browser automation,
    headless browser, cloud browser, web automation, playwright, puppeteer, selenium,
    website screenshot, robots.txt, 爬虫, 网页, browser session, control browser, browser use,
    fetch content, fetch web, fetch website, read url, web results, web browsing, browse the web,
    navigate the web, web crawling, web fetch, website content, website data, link preview,
    browser control, browser agent, web agent, web reader, web extract, web screenshot,
    extract content, page content, url content, html to markdown, search online, online search,
    real time search, research agent, jina, serper, baidu search, naver search, wayback machine
  `,
  suggestive: `
    browser, browsing, website, screenshot, chrome, sitemap, web access, structured data,
    search result
  `,
  faint: `
    web, url, extract, extraction, fetch, html, search, navigate
  `,
}
