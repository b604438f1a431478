-- For a player that takes a hand, a board with its history, a seat and the scores.
asker reply player = return $ \request ->
  let (seats, afterSeat) = field "player" request
      (scores, afterScores) = field "scores" afterSeat
      (hand, afterHand) = field "hand" afterScores
      history = [(tile, seat who, move) | (tile, who, move) <- laid (fst (field "history" afterHand))]
      tiles = [tile | (tile, _, _) <- history]
      board = if null tiles then Board.EMPTY_BOARD else Board.LAID_BOARD (head tiles) (last tiles) history
   in reply (player (pairs hand) board (seat (head seats)) (head (pairs scores)))

seat :: Int -> Player.Player
seat number = if number == 1 then Player.P1 else Player.P2
