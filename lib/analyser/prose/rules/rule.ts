import type { Publisher, Sighting } from '../../reading'
import type { Sentence } from '../sentences'

/** A sighting, and where in the sentence it starts. */
export type Fault = Sighting & { at: number }

export type ProseRule = (sentence: Sentence, publisher: Publisher) => Fault | null
