import type { Keywords } from './keywords'

export const COMMUNICATION: Keywords = {
  decisive: `
    gmail, send email, sending email, read email, draft email, outlook email, email validation,
    email verification, email validator, validate email, verify email, email hygiene, inbox, mailbox,
    imap, smtp, sendgrid, mailgun, postmark, slack, discord, telegram, whatsapp, wechat, imessage,
    viber, microsoft teams, mattermost, rocket chat, twilio, vonage, sms, mms, text message,
    phone call, voice call, telephony, voip, push notification, send notification, direct message,
    dingtalk, fax, postal mail, 邮件, 短信, email address, email capability, email service, email server,
    email client, temporary email, email management, manage email, line messaging, signal messenger,
    messenger, zulip, webex, google chat, transactional email, chat room, group chat, send sms,
    email sending, email delivery, email account, sip trunk, wecom, kakaotalk
  `,
  suggestive: `
    email, e-mail, mail, messaging, send message, outlook, rcs, feishu, notification, phone number,
    video call, chat message, mx
  `,
  faint: `
    message, chat, channel, thread, reply, draft, phone, conversation, zoom, communication, attachment
  `,
}
