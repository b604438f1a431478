{-# LANGUAGE Trustworthy #-}
{-# LINE 3 "pegout's adapter" #-}
-- The switches that pegout puts around the conditions in its copy of a player.
module PegoutSwitches (connect, begin, soFar, reached, taken, holds) where

import Foreign
import System.IO.Unsafe (unsafeDupablePerformIO, unsafePerformIO)

-- The branches that are off, that have been reached and that have been taken, and then each
-- condition's bit in those three. A condition with no bit is always on.
table :: Ptr Word64
table = unsafePerformIO (callocArray (3 + CONDITION_COUNT))
{-# NOINLINE table #-}

connect :: (Int, Int) -> IO ()
connect (condition, branch) = pokeElemOff table (3 + condition) (bit branch)

-- Starts a turn on which some branches are off.
begin :: Word64 -> IO ()
begin off = pokeElemOff table 0 off >> pokeElemOff table 1 0 >> pokeElemOff table 2 0

soFar :: IO (Word64, Word64)
soFar = (,) <$> peekElemOff table 1 <*> peekElemOff table 2

-- Notes that a condition has been come to, and says whether it is on.
reached :: Int -> Bool
reached condition = unsafeDupablePerformIO $ do
  own <- note 1 condition
  off <- peekElemOff table 0
  return $! own .&. off == 0
{-# NOINLINE reached #-}

taken :: Int -> Bool
taken condition = unsafeDupablePerformIO (True <$ note 2 condition)
{-# NOINLINE taken #-}

holds :: Int -> Bool -> Bool
holds condition value = reached condition && value && taken condition
{-# INLINE holds #-}

note :: Int -> Int -> IO Word64
note index condition = do
  own <- peekElemOff table (3 + condition)
  pokeElemOff table index . (.|. own) =<< peekElemOff table index
  return own
