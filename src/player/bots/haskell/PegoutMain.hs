{-# LANGUAGE BangPatterns #-}
{-# LINE 3 "pegout's adapter" #-}
-- Serves a user's players over the bot protocol. pegout fills in the words in capitals.
module PegoutMain (main) where

import Control.Exception (evaluate)
import Data.Char (isDigit, ord)
import Data.List (foldl', stripPrefix)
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
          line <- answer player <$> getLine
          _ <- evaluate (length line)
          hPutStrLn answers line
          hFlush answers
          serve
  serve

answer player request = "{\"tile\":[" ++ show a ++ "," ++ show b ++ "],\"end\":" ++ side ++ "}"
  where
    (seats, afterSeat) = field "player" request
    (scores, afterScores) = field "scores" afterSeat
    (hand, afterHand) = field "hand" afterScores
    history = laid (fst (field "history" afterHand))
    tiles = [tile | (tile, _, _) <- history]
    board = if null tiles then Board.EMPTY_BOARD else Board.LAID_BOARD (head tiles) (last tiles) history
    ((a, b), end) = player (pairs hand) board (seat (head seats)) (head (pairs scores))
    side = case end of { End.L -> "\"L\""; End.R -> "\"R\"" }

seat :: Int -> Player.Player
seat number = if number == 1 then Player.P1 else Player.P2

pairs :: [Int] -> [(Int, Int)]
pairs (a : b : rest) = (a, b) : pairs rest
pairs _ = []

laid :: [Int] -> [((Int, Int), Player.Player, Int)]
laid (a : b : player : move : rest) = ((a, b), seat player, move) : laid rest
laid _ = []

-- The numbers in the value of the next field of this name, and the text after it. pegout writes
-- fields in a fixed order, so no more of JSON is needed, and a whole parser costs more than a move.
field :: String -> String -> ([Int], String)
field key ('"' : text) | Just value <- stripPrefix key text = numbers 0 [] value
field key (_ : text) = field key text
field key [] = error ("the request has no " ++ key)

numbers :: Int -> [Int] -> String -> ([Int], String)
numbers !depth found (c : text)
  | isDigit c = number (digit 0 c) text
  | c == '[' = numbers (depth + 1) found text
  | c == ']' = numbers (depth - 1) found text
  | c /= ',' || depth > 0 = numbers depth found text
  where
    number !total (d : rest) | isDigit d = number (digit total d) rest
    number total rest = numbers depth (total : found) rest
numbers _ found text = (reverse found, text)

digit :: Int -> Char -> Int
digit total c = 10 * total + ord c - ord '0'
