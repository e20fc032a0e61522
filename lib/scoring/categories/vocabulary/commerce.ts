import type { Keywords } from './keywords'

export const COMMERCE: Keywords = {
  decisive: `
    ecommerce, e-commerce, commerce, shopping, shopify, woocommerce, magento, bigcommerce, prestashop,
    ebay, etsy, walmart, aliexpress, taobao, mercado libre, amazon product, product search,
    search product, product catalog, product catalogue, product specification, product listing,
    product review, online store, storefront, gift card, coupon, stripe, paypal, adyen, razorpay,
    braintree, mollie, klarna, alipay, mercado pago, payment processing, payment gateway,
    payment processor, qr code payment, qr payment, merchant, invoicing, accounting, bookkeeping,
    quickbooks, xero, freshbooks, netsuite, chargebee, expense, point of sale, real estate, zillow,
    property management, property manager, property listing, shipment, package tracking,
    shipping label, grocery, groceries, food delivery, t-shirt, shirt, print on demand, merchandise,
    tip creator, remittance, 电商, 购物, flutterwave, paystack, payment request, accept payment,
    process payment, create invoice, product price, product data, price tracking, order management,
    inventory management, dropshipping, online shop, prepaid card, esim, venmo, sepa,
    online marketplace, product information, product recommendation, buy product, online shopping,
    used car, classifieds, payment platform, payment api, subscription billing
  `,
  suggestive: `
    invoice, billing, checkout, cart, shop, retail, retailer, marketplace, shipping, payout,
    payment link, fiat, affiliate, price comparison, erp, odoo, inventory, logistics, supply chain,
    seller, gift, auction, chargeback, apartment, sku, donation, tipping, fedex, dhl, fashion, outfit,
    clothing, apparel, furniture, property data, mls
  `,
  faint: `
    product, order, refund, discount, tax, receipt, subscription, customer, delivery, dispute, rental,
    amazon, catalog
  `,
}
