import type { Keywords } from './keywords'

export const SOCIAL_NEWS: Keywords = {
  decisive: `
    twitter, tweet, retweet, reddit, subreddit, instagram, tiktok, facebook, linkedin, bluesky,
    mastodon, farcaster, nostr, pinterest, weibo, bilibili, xiaohongshu, douyin, social media,
    social network, hacker news, hackernews, product hunt, substack, rss, news, headline,
    youtube transcript, youtube channel, youtube search, blog post, blog article, 新闻, 推文, 微博, 小红书,
    youtube data, x post, x account, social post, social listening, blogging, publish article,
    news article, breaking news, news feed, top stories, youtube comment, social data, social feed,
    social content, x search, x data, x profile, x user, latest news, news search, tech news,
    discourse forum, tumblr, zhihu, medium article
  `,
  suggestive: `
    youtube, blog, article, follower, hashtag, twitch, social, newspaper, journalism, newsletter,
    press release, youtube video
  `,
  faint: `
    post, feed, comment, trending, creator, publish, story, timeline, profile, forum, sentiment
  `,
}
