import type { Keywords } from './keywords'

export const ENTERTAINMENT: Keywords = {
  decisive: `
    video game, board game, card game, gaming, chess, poker, blackjack, casino, roulette, slot machine,
    lottery, lotto, raffle, coinflip, coin flip, betting, sportsbook, gambling, trivia, sudoku, wordle,
    tic tac toe, rock paper scissors, game state, pokemon, minecraft, roblox, fortnite, nintendo,
    playstation, xbox, league of legends, dota, dungeons and dragons, rpg, lego, sport, esports,
    football, soccer, basketball, baseball, cricket, tennis, padel, golf, hockey, formula 1, nba, nfl,
    mlb, nhl, fifa, premier league, movie, tv show, anime, manga, imdb, tmdb, netflix, spotify,
    playlist, horoscope, astrology, tarot, zodiac, numerology, fortune telling, fortune cookie, bazi,
    joke, motivational quote, inspirational quote, festival, concert, 游戏, 运势, 八字, magic the gathering,
    trading card, fantasy sports, lucky draw, spin wheel, dice roll, roll dice, mini game, minigame,
    play game, arcade, fun fact, cat fact, i ching, feng shui, birth chart, recipe generation,
    generate recipe, search recipe, find recipe, event ticket, ticketmaster, goodreads, jellyfin,
    sonarr, radarr, myanimelist, last.fm, magic 8 ball, game data, game server, text adventure,
    interactive fiction, role playing, tabletop, formula one, wnba, ncaa, uefa, rugby, ufc, valorant,
    hearthstone, genshin, speedrun, crossword, scratch card, gacha, loot box, mystery box,
    lucky number, divination, dream interpretation, random quote, daily quote, book search,
    book recommendation, music playback, apple music, discogs
  `,
  suggestive: `
    game, bet, jackpot, puzzle, riddle, quiz, dice, fortune, film, books, ebook, epub, recipe, cooking,
    cocktail, museum, steam, tournament, league, comic, dating, plex, entertainment, f1
  `,
  faint: `
    play, player, win, prize, book, leaderboard, album, artist, spin, genre, roast
  `,
}
