import type { Keywords } from './keywords'

export const FINANCE: Keywords = {
  decisive: `
    stock, stock market, equities, etf, mutual fund, forex, exchange rate, currency conversion,
    currency exchange, currency rate, currency converter, convert currency, sec filing, edgar,
    earnings, dividend, financial data, financial statement, financial market, financial analysis,
    balance sheet, income statement, nasdaq, nyse, yahoo finance, bloomberg, brokerage, options chain,
    options trading, banking, bank account, plaid, personal finance, ynab, mortgage, credit score,
    economic data, economic indicator, macroeconomic, federal reserve, central bank, treasury yield,
    prediction market, polymarket, kalshi, tradfi, securities, 股票, 基金, 주식, stock price, stock quote,
    stock data, stock analysis, financial news, market news, financial report, insider trading,
    hedge fund, alpha vantage, interactive brokers, tradingview, metatrader, open banking, gold price,
    wealth management, algorithmic trading, portfolio management, financial research, financial metric,
    financial planning, stock trading, precious metal, venture capital, credit report, tax calculation,
    tax return, bank transaction, bond yield, options data
  `,
  suggestive: `
    finance, financial, ticker, investment, investing, investor, trading, trader, bank, loan,
    insurance, inflation, gdp, interest rate, commodity, market data, valuation, currency, fx, ipo,
    fintech, technical analysis, technical indicator, bonds, budgeting, trading signal,
    trading strategy, trading bot
  `,
  faint: `
    market, portfolio, quote, trade, fundamentals, indicator, economy, economic, analyst, arbitrage,
    ohlcv, market cap, bullish, bearish, signal, tax, credit card
  `,
}
