{-# LINE 2 "pegout's adapter" #-}
-- Serves a user's players over the bot protocol. pegout fills in the words in capitals.
module PegoutMain (main) where

import Control.Exception (evaluate)
import Data.Char (isDigit, ord)
import Data.List (foldl')
import GHC.IO.Handle (hDuplicate, hDuplicateTo)
import System.Environment (getArgs)
import System.IO

import qualified OWN_MODULE as Own
import qualified BOARD_MODULE as Board
import qualified PLAYER_MODULE as Player
import qualified END_MODULE as End

-- The runtime's own exit waits for a timer, which a league would pay for at every pairing.
foreign import ccall "_exit" exitAtOnce :: Int -> IO ()

main :: IO ()
main = do
  [place] <- getArgs
  -- Whatever a player prints goes to standard error, so that it is never taken for an answer.
  answers <- hDuplicate stdout
  hSetEncoding stderr utf8
  hSetBuffering stderr LineBuffering
  hDuplicateTo stderr stdout
  hSetBinaryMode stdin True
  let player = [ALL_PLAYERS] !! foldl' digit 0 place
      serve = do
        done <- isEOF
        if done then hFlush stdout >> hFlush stderr >> exitAtOnce 0 else do
          line <- answer player . snd . value <$> getLine
          _ <- evaluate (length line)
          hPutStrLn answers line
          hFlush answers
          serve
  serve

answer player request = "{\"tile\":[" ++ show a ++ "," ++ show b ++ "],\"end\":" ++ side ++ "}"
  where
    ((a, b), end) = player hand board (seat request) (pair (request ! "scores"))
    side = case end of { End.L -> "\"L\""; End.R -> "\"R\"" }
    hand = map pair (items (request ! "hand"))
    history = [(pair (laid ! "tile"), seat laid, int (laid ! "move")) | laid <- items (request ! "history")]
    tiles = [tile | (tile, _, _) <- history]
    board = if null tiles then Board.EMPTY_BOARD else Board.LAID_BOARD (head tiles) (last tiles) history
    seat object = case object ! "player" of { Word "P1" -> Player.P1; _ -> Player.P2 }

-- Reads JSON as pegout writes it: with no white space, escapes or fractions.
data Json = Word String | List [Json] | Object [(String, Json)]

value :: String -> (String, Json)
value ('"' : text) = case break (== '"') text of (word, rest) -> (drop 1 rest, Word word)
value ('[' : text) = List <$> several ']' value text
value ('{' : text) = Object <$> several '}' field text
value text = case break (\c -> c == ',' || c == ']' || c == '}') text of (word, rest) -> (rest, Word word)

field :: String -> (String, (String, Json))
field text = case break (== '"') (drop 1 text) of (key, rest) -> (,) key <$> value (drop 2 rest)

several :: Char -> (String -> (String, a)) -> String -> (String, [a])
several _ _ [] = error "the request is cut short"
several close item text@(c : rest)
  | c == close = (rest, [])
  | c == ',' = several close item rest
  | otherwise = case item text of (after, first) -> (first :) <$> several close item after

(!) :: Json -> String -> Json
Object fields ! key | Just found <- lookup key fields = found
_ ! key = error ("the request has no " ++ key)

items :: Json -> [Json]
items (List found) = found
items _ = error "the request lacks a list"

int :: Json -> Int
int (Word digits) | all isDigit digits = foldl' digit 0 digits
int _ = error "the request lacks a number"

digit :: Int -> Char -> Int
digit total c = 10 * total + ord c - ord '0'

pair :: Json -> (Int, Int)
pair (List [a, b]) = (int a, int b)
pair _ = error "the request lacks a pair"
