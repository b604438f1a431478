{-# LANGUAGE ExtendedDefaultRules, FlexibleContexts, FlexibleInstances, GADTs #-}
{-# LANGUAGE ScopedTypeVariables, UndecidableInstances #-}
{-# OPTIONS_GHC -fno-full-laziness #-}
{-# LINE 5 "pegout's adapter" #-}
-- Serves a user's players to pegout, which fills in the words in capitals, and adds
-- the `asker` that fits the players' board.
module PegoutMain (main) where

import Control.Exception (SomeException, evaluate, handle)
import Data.Ratio (denominator, numerator)
import GHC.Arr (listArray, (!))
import Numeric (readFloat, readSigned)
import System.Environment (getArgs)

import PegoutWire
import qualified PegoutSwitches as Switches

import qualified OWN_MODULE as Own
import qualified BOARD_MODULE as Board
import qualified PLAYER_MODULE as Player
import qualified END_MODULE as End

-- A player with no signature may take any type of number.
default (Int, Double)

main :: IO ()
main = do
  cached : index : switches : variants <- getArgs
  mapM_ Switches.connect (read switches :: [(Int, Int)])
  Switches.begin (read cached)
  serve $ do
    askers <- listArray (0, length variants - 1) <$> mapM (variant (read index) . words) variants
    return (askers !)

-- One of the players, with some of its tactics and values for its parameters.
variant :: Int -> [String] -> IO (Position -> IO Reply)
variant index (indices : values) = [ALL_PLAYERS] !! index
  where
    pick tactics = map (tactics !!) (read indices)
    text = (values !!)
    fraction = fst . head . readSigned readFloat . text :: Int -> Rational
    whole n = if denominator (fraction n) == 1 then Left (numerator (fraction n)) else Right (text n)

-- Pips may be `Int` or `Integer`.
both :: Num pip => (Int, Int) -> (pip, pip)
both (a, b) = (fromIntegral a, fromIntegral b)

class IsMove move where
  plain :: move -> Move

instance {-# INCOHERENT #-} (move ~ ((pip, pip), End.END_TYPE), Integral pip) => IsMove move where
  plain ((a, b), end) = Move (fromIntegral a) (fromIntegral b) isLeft
    where isLeft = case end of { End.LEFT_END -> True; End.RIGHT_END -> False }

instance (tile ~ (pip, pip), Integral pip) => IsMove (End.END_TYPE, tile) where
  plain (end, tile) = plain (tile, end)

-- What a player may give. The equalities settle the type of one that has no signature. So `reply`
-- is handed to `asker` where the player is known: inside it, the first instance would always be taken.
class Answer answer where
  reply :: answer -> IO Reply

instance {-# INCOHERENT #-} IsMove answer => Answer answer where
  reply = return . Play . plain

instance IsMove (first, second) => Answer (first, second) where
  reply = return . Play . plain

instance IsMove move => Answer [move] where
  reply = return . Keep . map plain

instance IsMove move => Answer (Maybe move) where
  reply = return . Keep . maybe [] ((: []) . plain)

instance {-# INCOHERENT #-} (monad ~ IO, Answer answer) => Answer (monad answer) where
  reply = (reply =<<)
