import type { Keywords } from './keywords'

export const TRAVEL: Keywords = {
  decisive: `
    travel, hotel, flight, airline, airport, airbnb, expedia, tripadvisor, vacation, itinerary,
    lodging, tourism, car rental, visa requirement, public transport, public transit, bus arrival,
    bus stop, train schedule, train station, subway, gtfs, geocode, geocoding, geolocation, geospatial,
    gis, google maps, openstreetmap, mapbox, amap, driving directions, route planning,
    points of interest, restaurant, yelp, aviation, ev charging, 地图, 旅游, 酒店, 航班, flight search,
    search flight, flight status, flight data, plan route, trip planning, trip planner, ip geolocation,
    places api, train ticket, bus route, bike sharing, national park, hiking, vacation rental,
    aircraft, street view, nearby places, location data, location search, address validation,
    address lookup, reverse geocoding, qgis, arcgis, postal code lookup, railway ticket, rail,
    timetable, departures, transit data, traffic data, electric vehicle, campground
  `,
  suggestive: `
    trip, transit, transportation, bus, railway station, metro, ferry, cruise, parking, maps,
    directions, vehicle, tesla, accommodation, nearby, postcode, zip code, postal code, vin, taxi,
    uber, tour, local business
  `,
  faint: `
    booking, reservation, destination, location, places, map, route, train, traffic, car, coordinates,
    guest, charging
  `,
}
