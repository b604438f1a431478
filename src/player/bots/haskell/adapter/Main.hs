{-# LANGUAGE BangPatterns, FlexibleContexts, FlexibleInstances, GADTs, ScopedTypeVariables, UndecidableInstances #-}
{-# LINE 3 "pegout's adapter" #-}
-- Serves a user's players over the bot protocol. pegout fills in the words in capitals, and adds
-- the `asker` that fits the players' board.
module PegoutMain (main) where

import Control.Exception (SomeException, evaluate, handle)
import Data.Char (isDigit, ord)
import Data.List (foldl', intercalate, stripPrefix)
import Data.Ratio (denominator, numerator)
import GHC.IO.Handle (hDuplicate, hDuplicateTo)
import Numeric (readFloat, readSigned)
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
  place : places : values <- getArgs
  -- Whatever a player prints goes to standard error, so that it is never taken for an answer.
  answers <- hDuplicate stdout
  hSetEncoding stderr utf8
  hSetBuffering stderr LineBuffering
  hDuplicateTo stderr stdout
  hSetBinaryMode stdin True
  let pick tactics = map (tactics !!) (read places)
      text = (values !!)
      fraction = fst . head . readSigned readFloat . text :: Int -> Rational
      whole n = if denominator (fraction n) == 1 then Left (numerator (fraction n)) else Right (text n)
  ask <- [ALL_PLAYERS] !! foldl' digit 0 place
  let serve = do
        done <- isEOF
        if done then hFlush stdout >> hFlush stderr >> exitAtOnce 0 else do
          line <- written <$> (ask =<< getLine)
          _ <- evaluate (length line)
          hPutStrLn answers line
          hFlush answers
          serve
  serve

type Move = ((Int, Int), End.END_TYPE)

data Reply = Play Move | Keep [Move]

written :: Reply -> String
written (Keep moves) = "{\"keep\":[" ++ intercalate "," (map (written . Play) moves) ++ "]}"
written (Play ((a, b), end)) = "{\"tile\":[" ++ show a ++ "," ++ show b ++ "],\"end\":" ++ side ++ "}"
  where side = case end of { End.LEFT_END -> "\"L\""; End.RIGHT_END -> "\"R\"" }

-- What a player may give. The equalities settle the type of one that has no signature. So `reply`
-- is handed to `asker` where the player is known: inside it, the first instance would always be taken.
class Answer answer where
  reply :: answer -> IO Reply

instance {-# INCOHERENT #-} answer ~ Move => Answer answer where
  reply = return . Play

instance (tile, end) ~ Move => Answer (tile, end) where
  reply = return . Play

instance move ~ Move => Answer [move] where
  reply = return . Keep

instance move ~ Move => Answer (Maybe move) where
  reply = return . Keep . maybe [] (: [])

instance {-# INCOHERENT #-} (monad ~ IO, Answer answer) => Answer (monad answer) where
  reply = (reply =<<)

pairs :: [Int] -> [(Int, Int)]
pairs (a : b : rest) = (a, b) : pairs rest
pairs _ = []

-- Each tile of the board, with its player's number and its move's.
laid :: [Int] -> [((Int, Int), Int, Int)]
laid (a : b : player : move : rest) = ((a, b), player, move) : laid rest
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
