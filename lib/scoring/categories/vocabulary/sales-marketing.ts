import type { Keywords } from './keywords'

export const SALES_MARKETING: Keywords = {
  decisive: `
    crm, salesforce, soql, hubspot, pipedrive, zoho crm, lead generation, lead enrichment,
    sales pipeline, prospecting, sales intelligence, contact data, company data, company search,
    company insight, company enrichment, data enrichment, people search, firmographic, crunchbase,
    zoominfo, marketing, advertising, ads, ad campaign, ad platform, adwords, google ads, meta ads,
    facebook ads, reddit ads, tiktok ads, linkedin ads, seo, keyword research, backlink, ahrefs,
    semrush, search console, mailchimp, klaviyo, marketo, email marketing, email campaign, cold email,
    customer support, customer service, helpdesk, help desk, support ticket, zendesk, intercom,
    freshdesk, 营销, lead scoring, sales lead, find leads, company information, company profile,
    company intelligence, contact enrichment, email finder, find email, market research,
    competitor analysis, competitive intelligence, brand monitoring, customer relationship, convertkit,
    activecampaign, brevo, marketing campaign, ad account, ad performance, ad creative, sales call,
    sales data, sales team, sales automation, lead management, lead data, business contact,
    linkedin outreach, customer data, customer engagement, customer success,
    search engine optimization, serp tracking, brand visibility, contact center, call center
  `,
  suggestive: `
    sales, leads, b2b, campaign, prospect, outreach, ad, audience, enrichment, enrich, copywriting,
    deals, competitor, influencer, customer feedback, business data
  `,
  faint: `
    company, contact, customer, brand, opportunity, attribution, newsletter, ticket
  `,
}
