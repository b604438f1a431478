-- For a player that takes a hand, a board with its history, a seat and the scores.
asker reply player = return $ \(Position own scores hand line) ->
  let history = [(tile, seat who, move) | (tile, who, move) <- line]
      tiles = [tile | (tile, _, _) <- line]
      board = if null tiles then Board.EMPTY_BOARD else Board.LAID_BOARD (head tiles) (last tiles) history
   in reply (player hand board (seat own) scores)

seat :: Int -> Player.Player
seat number = if number == 1 then Player.P1 else Player.P2
