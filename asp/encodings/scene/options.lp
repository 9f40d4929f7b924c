% A layer that applies only sometimes, such as one about an optional slot, fits the meaning in one way
% each time that it does.
%
% Input
%   conditional(Layer), option(Use,Layer,Match)

#defined option/3.

to_fit(Use,Layer,once) :- applies(phrase(_,_,Use,_),Layer,once), conditional(Layer).
to_fit(Use,Layer,Child) :- applies(phrase(_,_,Use,_),Layer,phrase(_,_,Child,_)), conditional(Layer).
1 { in_force(Use,Match,Occurrence) : option(Use,Layer,Match) } 1 :- to_fit(Use,Layer,Occurrence).
