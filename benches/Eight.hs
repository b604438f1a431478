-- A cheap player with eight guards, for `sharing.py`.
module Eight where

import DomsMatch
import MyPlayers (options)

eight :: DomsPlayer
eight hand board me (one, two)
  | board == InitState && (5, 4) `elem` hand = ((5, 4), L)
  | any ((== need) . snd) every = best (filter ((== need) . snd) every)
  | any ((== need - 2) . snd) every = best (filter ((== need - 2) . snd) every)
  | need < 9 && any ((< need) . snd) every = best (filter ((< need) . snd) every)
  | theirNeed < 5 && not (null doubles) = best doubles
  | any ((>= 4) . snd) every = best every
  | length hand > 4 && not (null doubles) = best doubles
  | all ((== 0) . snd) every = fst (last every)
  | otherwise = best every
  where
    every = options hand board
    (need, theirNeed) = if me == P1 then (61 - one, 61 - two) else (61 - two, 61 - one)
    doubles = [option | option@(((a, b), _), _) <- every, a == b]
    best some = head [move | (move, points) <- some, points == maximum (map snd some)]
