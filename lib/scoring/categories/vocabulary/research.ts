import type { Keywords } from './keywords'

export const RESEARCH: Keywords = {
  decisive: `
    arxiv, pubmed, biorxiv, medrxiv, google scholar, semantic scholar, openalex, crossref, zotero,
    academic, scholarly, research paper, scientific, literature review, wikipedia, wikidata, mediawiki,
    encyclopedia, dictionary, thesaurus, open data, public data, government, census, parliament,
    parliamentary, congress, congressional, legislation, legislative, case law, court, statute,
    legal research, patent, public procurement, official statistics, statistical indicator, world bank,
    eurostat, data commons, nasa, astronomy, aerospace, orbital, ephemeris, genomics, genome,
    bioinformatics, protein, chemistry, molecule, physics, bible, quran, scripture, flashcard, anki,
    dados publicos, dados abertos, datos abiertos, oppna data, 论文, 도서관, 공공데이터, canvas lms, moodle,
    learning management, uniprot, ncbi, pubchem, chembl, neuroscience, biomedical, quantum computing,
    national statistics, statistics bureau, statistical data, public records, legal document,
    legal database, tutoring, language learning, research article, research literature,
    scientific paper, clinical literature, open access, citation management, bibliography, factbook,
    government data, legal data, legal case, regulatory document, business registry, company registry,
    company register, library catalog, molecular, biodiversity, species, archaeology, etymology,
    word definition, torah, hadith, theology, lms, coursera, exam, homework
  `,
  suggestive: `
    paper, citation, doi, journal, science, legal, law, regulation, procurement, tender, election,
    population, demographic, education, university, curriculum, biology, gene, literature, writings,
    trademark, wolfram, federal, satellite
  `,
  faint: `
    research, statistics, study, student, course, school, passage, quotation, scholar, archive,
    educational
  `,
}
