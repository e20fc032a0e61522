// `npm run prepare`: makes a checkout ready to be packed, linked or worked on.
import { prepare } from '../cli/prepare.mjs'

prepare({ forDevelopment: true })
