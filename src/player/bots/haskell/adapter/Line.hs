-- For a player that takes a hand and a line of tiles. The two have one type, so it is shown two
-- lists that could each be either: it plays from the one that it takes for its hand.
asker reply player = do
  let (first, second) = ([(1, 2), (2, 3)], [(3, 4), (4, 1)])
      isInSecond ((a, b), _) = a == 4 || b == 4
  isLineFirst <- handle (\(_ :: SomeException) -> return False) $ do
    answer <- reply (player first second)
    evaluate (case answer of { Play move -> isInSecond move; Keep moves -> any isInSecond moves })
  return $ \request ->
    let (hand, afterHand) = field "hand" (snd (field "scores" request))
        line = [tile | (tile, _, _) <- laid (fst (field "history" afterHand))]
     in reply (if isLineFirst then player line (pairs hand) else player (pairs hand) line)
