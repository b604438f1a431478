-- For a player that takes a hand and a line of tiles. The two have one type, so it is shown two
-- lists that could each be either: it plays from the one that it takes for its hand.
asker reply player = do
  let ask first second = reply (player (map both first) (map both second))
      isInSecond (Move a b _) = a == 4 || b == 4
  isLineFirst <- handle (\(_ :: SomeException) -> return False) $ do
    answer <- ask [(1, 2), (2, 3)] [(3, 4), (4, 1)]
    evaluate (case answer of { Play move -> isInSecond move; Keep moves -> any isInSecond moves })
  return $ \(Position _ _ hand board) ->
    let line = [tile | (tile, _, _) <- board]
     in if isLineFirst then ask line hand else ask hand line
