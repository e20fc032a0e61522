import type { Keywords } from './keywords'

export const WEATHER: Keywords = {
  decisive: `
    weather, meteorological, air quality, earthquake, wildfire, hurricane, typhoon, precipitation,
    rainfall, noaa, openweather, openweathermap, accuweather, open meteo, uv index, carbon emission,
    carbon footprint, carbon intensity, 天气, 날씨, wetter, meteo, weather forecast, weather data,
    current weather, weather alert, climate data, sea level, surf forecast, marine forecast, seismic,
    tsunami, clima
  `,
  suggestive: `
    climate, forecast, temperature, humidity, tide, storm, flood, pollution, pollen, emissions, snow
  `,
  faint: `
    wind, rain, conditions, environmental, solar
  `,
}
