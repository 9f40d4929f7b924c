% Discontinuous words, such as "pick ... up". The first piece stands in the chart for the whole word.
% The later ones are passed over by whatever lies around them, and claimed here.
%
% Input
%   piece(Word,Number,Start,End)   a place where this piece of the word could be

1 { piece_at(Word,Number,Start,End) : piece(Word,Number,Start,End) } 1 :-
    present(head(Word,_,_)), piece(Word,Number,_,_).
:- piece_at(Word,Number,_,End), piece_at(Word,Number+1,Start,_), Start < End.

claimed(Position,Word) :- piece_at(Word,_,Start,End), Position = Start..End-1.
:- skippable(Position), 2 { claimed(Position,Word) }.

#show piece_at/4.
