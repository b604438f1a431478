{-# LANGUAGE BangPatterns #-}
{-# LINE 3 "pegout's adapter" #-}
-- Reads pegout's requests as bytes, and writes the answers to many at once.
module PegoutWire (Position (..), Move (..), Reply (..), serve) where

import Control.Exception (evaluate)
import Control.Monad (when)
import Data.Char (ord)
import Foreign
import Foreign.C (CInt, throwErrnoIfMinus1Retry)
import GHC.Clock (getMonotonicTimeNSec)
import GHC.IO.Handle (hDuplicateTo)
import System.IO
import System.Posix.Internals (c_dup, c_write)

import qualified PegoutSwitches as Switches

-- The runtime's own exit waits for a timer, which a league would pay for at every pairing.
foreign import ccall "_exit" exitAtOnce :: Int -> IO ()

-- The seat's number, the scores, the hand, and each tile of the board with its player's number and
-- its move's.
data Position = Position !Int !(Int, Int) ![(Int, Int)] ![((Int, Int), Int, Int)]

-- The pips, and whether the tile goes on the left.
data Move = Move !Int !Int !Bool

data Reply = Play !Move | Keep [Move]

-- Room for answers, how much of it is full, and the pipe that they go to.
data Output = Output !(Ptr Word8) !(Ptr Int) !CInt

headerSize, roomSize :: Int
headerSize = 11
roomSize = 65536

-- Answers requests until there are no more. `start` gives the player for each variant's number.
serve :: IO (Int -> Position -> IO Reply) -> IO ()
serve start = do
  -- Whatever a player prints goes to standard error, so that it is never taken for an answer.
  output <- Output <$> mallocBytes roomSize <*> new 0 <*> c_dup 1
  hSetEncoding stderr utf8
  hSetBuffering stderr LineBuffering
  hDuplicateTo stderr stdout
  hSetBinaryMode stdin True
  ask <- start
  input <- mallocBytes 256
  let loop previous !lastSent = do
        count <- hGetBuf stdin input headerSize
        when (count < headerSize) (hFlush stdout >> hFlush stderr >> exitAtOnce 0)
        Switches.begin =<< peek (castPtr input)
        variant <- byte input 8
        isAwaited <- (== 1) <$> byte input 9
        size <- byte input 10
        current <- if size == 0 then return previous else hGetBuf stdin input size >> position input size
        answer output =<< ask variant current
        -- Slow answers aren't held back, or together they would pass the limit for one.
        now <- getMonotonicTimeNSec
        if isAwaited || now - lastSent > 2000000
          then send output >> loop current now
          else loop current lastSent
  loop undefined 0

byte :: Ptr Word8 -> Int -> IO Int
byte bytes index = do
  value <- peekElemOff bytes index
  return $! fromIntegral value

position :: Ptr Word8 -> Int -> IO Position
position bytes size = do
  handEnd <- (\count -> 4 + 2 * count) <$> byte bytes 3
  let pair index = (,) <$> byte bytes index <*> byte bytes (index + 1)
      laid index = (,,) <$> pair index <*> byte bytes (index + 2) <*> byte bytes (index + 3)
  Position <$> byte bytes 0 <*> pair 1 <*> each pair 2 4 handEnd <*> each laid 4 handEnd size

-- Reads the items of one width that lie between two offsets.
each :: (Int -> IO a) -> Int -> Int -> Int -> IO [a]
each item width from = go []
  where go items !to | to <= from = return items
                     | otherwise = item (to - width) >>= \next -> go (next : items) (to - width)
{-# INLINE each #-}

-- Writes the branches that were reached and taken, which are known once the reply is, and then that.
answer :: Output -> Reply -> IO ()
answer output reply = do
  case reply of { Play _ -> return (); Keep moves -> mapM_ evaluate moves }
  (reached, taken) <- Switches.soFar
  hex reached >> put output ' ' >> hex taken >> put output ' '
  case reply of
    Play move -> play move
    Keep moves -> do
      text "{\"keep\":["
      sequence_ [text comma >> play move | (comma, move) <- zip ("" : repeat ",") moves]
      text "]}"
  put output '\n'
  where
    text :: String -> IO ()
    text = mapM_ (put output)
    {-# INLINE text #-}
    play (Move a b isLeft) = do
      text "{\"tile\":[" >> number a >> put output ',' >> number b
      text "],\"end\":\"" >> put output (if isLeft then 'L' else 'R') >> text "\"}"
    number n = if 0 <= n && n < 10 then digit n else text (show n)
    hex bits = when (bits > 15) (hex (shiftR bits 4)) >> digit (fromIntegral (bits .&. 15))
    digit n = put output (toEnum (if n < 10 then ord '0' + n else ord 'a' + n - 10))

put :: Output -> Char -> IO ()
put output@(Output room filled _) letter = do
  size <- peek filled
  pokeElemOff room size (fromIntegral (ord letter))
  poke filled (size + 1)
  when (size + 1 == roomSize) (send output)
{-# INLINE put #-}

-- A handle would lock itself and ask whether the pipe has room, which takes longer than most moves.
send :: Output -> IO ()
send (Output room filled pipe) = peek filled >>= go room >> poke filled 0
  where
    go bytes size = when (size > 0) $ do
      sent <- fromIntegral <$> throwErrnoIfMinus1Retry "write" (c_write pipe bytes (fromIntegral size))
      go (plusPtr bytes sent) (size - sent)
{-# NOINLINE send #-}
