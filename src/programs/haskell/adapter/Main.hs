{-# LANGUAGE FlexibleContexts, FlexibleInstances, GADTs, ScopedTypeVariables, UndecidableInstances #-}
{-# LINE 3 "pegout's adapter" #-}
-- Serves a user's players to pegout, which fills in the words in capitals, and adds
-- the `asker` that fits the players' board.
module PegoutMain (main) where

import Control.Exception (SomeException, evaluate, handle)
import Data.Char (ord)
import Data.List (intercalate)
import Data.Ratio (denominator, numerator)
import Foreign.C (CInt, throwErrnoIfMinus1Retry, withCAStringLen)
import Foreign.Ptr (castPtr)
import GHC.Arr (listArray, (!))
import GHC.IO.Handle (hDuplicateTo)
import Numeric (readFloat, readSigned)
import System.Environment (getArgs)
import System.IO
import System.Posix.Internals (c_dup, c_write)

import qualified OWN_MODULE as Own
import qualified BOARD_MODULE as Board
import qualified PLAYER_MODULE as Player
import qualified END_MODULE as End

-- The runtime's own exit waits for a timer, which a league would pay for at every pairing.
foreign import ccall "_exit" exitAtOnce :: Int -> IO ()

main :: IO ()
main = do
  place : variants <- getArgs
  -- Whatever a player prints goes to standard error, so that it is never taken for an answer.
  answers <- c_dup 1
  hSetEncoding stderr utf8
  hSetBuffering stderr LineBuffering
  hDuplicateTo stderr stdout
  hSetBinaryMode stdin True
  askers <- listArray (0, length variants - 1) <$> mapM (variant (read place) . words) variants
  -- Each answer goes out at once, so that a crash or a stall is laid to the right game.
  let serve previous (which : size : input) = do
        let (bytes, rest) = splitAt size input
            current = if size == 0 then previous else position bytes
        send answers . (++ "\n") . written =<< (askers ! which) current
        serve current rest
      serve _ _ = hFlush stdout >> hFlush stderr >> exitAtOnce 0
  serve undefined . map ord =<< getContents

-- A handle would lock itself and ask whether the pipe has room, which takes longer than most moves.
send :: CInt -> String -> IO ()
send _ "" = return ()
send pipe line = withCAStringLen line $ \(bytes, size) -> do
  sent <- throwErrnoIfMinus1Retry "write" (c_write pipe (castPtr bytes) (fromIntegral size))
  send pipe (drop (fromIntegral sent) line)

-- One of the players, with some of its tactics and values for its parameters.
variant :: Int -> [String] -> IO (Position -> IO Reply)
variant place (places : values) = [ALL_PLAYERS] !! place
  where
    pick tactics = map (tactics !!) (read places)
    text = (values !!)
    fraction = fst . head . readSigned readFloat . text :: Int -> Rational
    whole n = if denominator (fraction n) == 1 then Left (numerator (fraction n)) else Right (text n)

-- The seat's number, the scores, the hand and the board.
data Position = Position Int (Int, Int) [(Int, Int)] [((Int, Int), Int, Int)]

position :: [Int] -> Position
position (seat : first : second : size : rest) = Position seat (first, second) (pairs hand) (laid line)
  where (hand, line) = splitAt (2 * size) rest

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
