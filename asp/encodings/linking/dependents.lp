% Which word depends on which. The chart forgets the heads of a construction's other slots, so find them again.
%
% Output
%   depends(Head,Slot,Dependent)

#defined displaced/3.

governs(Head,Found) :- chosen(phrase(_,Head,_,_),_,Found).
governs(Head,Earlier) :- governs(Head,Found), chosen(Found,Earlier,_), Earlier != nothing.

depends(Head,Slot,Dependent) :-
    governs(head(Head,_,_),Found), chosen(Found,_,Part), Part = part(Slot,_,_,_), not designated(Slot),
    chosen(Part,_,phrase(_,head(Dependent,_,_),_,_)), not literal(Dependent).
