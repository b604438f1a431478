-- For a player that takes a hand, a board with its history, a seat and the scores.
asker reply player = return $ \(Position own scores hand line) ->
  let history = [(both tile, seat who, fromIntegral move) | (tile, who, move) <- line]
      tile (pips, _, _) = both pips
      board = if null line then Board.EMPTY_BOARD else Board.LAID_BOARD (tile (head line)) (tile (last line)) history
   in reply (player (map both hand) board (seat own) (both scores))

seat :: Int -> Player.Player
seat number = if number == 1 then Player.P1 else Player.P2
