import type { Keywords } from './keywords'

export const HEALTH: Keywords = {
  decisive: `
    healthcare, medical, medicine, medication, clinical, clinical trial, patient, drug, pharmacy,
    pharmaceutical, fda, fhir, ehr, dicom, icd, symptom, disease, mental health, health data,
    health record, apple health, fitness, workout, nutrition, calorie, wearable, fitbit, garmin,
    strava, oura, whoop, heart rate, wellness, meditation, 医疗, health metric, health tracking,
    health information, sleep data, meal plan, meal planning, calories, food database,
    medical literature, oncology, radiology, snomed, veterinary
  `,
  suggestive: `
    sleep, diet, exercise, hospital, doctor, therapy, diagnosis, meal, gym, vaccine, dental
  `,
  faint: `
    health, ingredient, treatment, food, coach, recovery
  `,
}
