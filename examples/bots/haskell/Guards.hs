module Guards where

import DomsMatch
import MyPlayers (options)

smart :: DomsPlayer
smart hand board me (one, two)
  | board == InitState && (5, 4) `elem` hand = ((5, 4), L) -- No reply beats it.
  | not (null finishing) = best finishing -- Go out.
  | not (null doubles) = best doubles -- A double is hard to place later.
  | otherwise = best every
  where
    every = options hand board
    need = 61 - (if me == P1 then one else two)
    finishing = [option | option@(_, points) <- every, points == need]
    doubles = [option | option@(((a, b), _), _) <- every, a == b]
    best some = head [move | (move, points) <- some, points == maximum (map snd some)]
