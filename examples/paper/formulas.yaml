formulas:
  - name: dbl-ours
    coordinates: jacobian
    role: double
    needs: a = -3
    text: |
      D = Z1^2
      A = 3*((X1 - D)*(X1 + D))
      S = 2*Y1
      Z3 = S*Z1
      G = 2*Y1^2
      B = 2*(X1*G)
      X3 = A^2 - 2*B
      Y3 = A*(B - X3) - 2*G^2
